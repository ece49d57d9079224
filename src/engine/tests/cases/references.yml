# A flow's inputs, and suggestions.
every_case:
  include: [phones]
  files:
    config/agents/warehouse.yml: |
      agent: {name: warehouse, protocol: a2a, description: Takes orders.}
      configuration: {agent_card: 'http://127.0.0.1:1/'}
      contract:
        slots: [phone, postcode]
        outputs: [{slot: postcode, value: data.postcode, if: data.postcode}]

cases:
  a_request_fills_an_input_that_is_reset_when_the_flow_ends:
    no_model: true
    steps:
      - user: list the phones
      - each:
          - {user: order me the second one, agent: {says: Done.}, sent.agent.0.data: {phone: Nokia G42}, slots.phone: null}
          - {user: I want to order the Fairphone, agent: {says: Done.}, sent.agent.0.data: {phone: Fairphone 5}}
          - {user: "order the last one, 1234", agent: {says: Done.}, sent.agent.0.data: {phone: Nokia X30, postcode: "1234"}}
          - {user: order one for me, agent: {says: Done.}, sent.agent.0.data: {}}

  a_reference_that_could_be_either_is_asked_back_before_the_flow_runs:
    no_model: true
    steps:
      - user: list the phones
      - user: order the Nokia for me
        texts: ['Did you mean "Nokia G42" or "Nokia X30"?']
      - user: the X30
        agent: {says: Done.}
        sent.agent.0.data: {phone: Nokia X30}
        sent.agent.0.text: "order the Nokia for me\nthe X30"

  a_choice_that_is_only_spoken_of_is_not_taken:
    steps:
      - model: start flow browse
      - each:
          - {user: "I hate the G42, order me a phone", model: start flow order, texts: ['Did you mean "Nokia G42"?']}
          - user: order whatever has replaced the G42
            model: [start flow order, set slot phone null]
            agent: {says: Done.}
            sent.agent.0.data: {}

  a_code_of_letters_and_figures_is_found_in_any_request:
    steps:
      - edit: {file: flows/phones.yml, replace: '"[0-9]{4}"', with: '"N[0-9] [0-9][A-Z]{2}"'}
        user: order one to my flat at n1 9gu if you can
        model: start flow order
        agent: {says: Done.}
        sent.agent.0.data: {postcode: N1 9GU}

  a_model_is_shown_the_choices_and_what_it_misses_is_still_resolved:
    steps:
      - model: start flow browse
      - each:
          - user: get me the cheap Finnish one
            model: [start flow order, set slot phone Nokia G42]
            agent: {says: Done.}
            sent.model.last.prompt: {has: ["2. Nokia G42: set slot phone Nokia G42", "slot postcode (code): Where it goes."]}
            sent.agent.0.data: {phone: Nokia G42}
          - {user: could you order the third one, model: start flow order, agent: {says: Done.}, sent.agent.0.data: {phone: Nokia X30}}
          - user: could you order the third one
            model: [start flow order, set slot phone 3]
            agent: {says: Done.}
            sent.agent.0.data: {phone: Nokia X30}
          - user: get me a Pixel
            model: [start flow order, set slot phone Pixel]
            agent: {says: Done.}
            texts.0: Done.
            sent.agent.0.data: {}

  an_input_is_out_of_reach_while_its_flow_is_not_asked_for:
    steps:
      - model: start flow browse
      - {model: [start flow warranty, set slot phone Nokia G42], set.phone: []}

  a_reference_outlasts_a_question_about_which_flow_was_meant:
    steps:
      - model: start flow browse
      - {user: and what of the last one, model: disambiguate flows order warranty}
      - each:
          - user: /StartFlow(order)
            agent: {says: Done.}
            sent.agent.0.data: {phone: Nokia X30}
            sent.agent.0.text: and what of the last one
          - {user: the first one, model: start flow order, agent: {says: Done.}, sent.agent.0.data: {phone: Nokia X30}}
          - {user: "no, order the first one", model: start flow order, agent: {says: Done.}, sent.agent.0.data: {phone: Fairphone 5}}

  changing_an_input_starts_its_agent_afresh:
    steps:
      - model: start flow browse
      - {user: the first one, agent: {asks: "The Fairphone 5, then?"}}
      - each:
          - user: what about the G42 instead?
            agent: {asks: "The Nokia G42, then?"}
            replies.0: utter_corrected_previous_input
            sent.cancelled_tasks: {count: 1}
            sent.agent.1.data: {phone: Nokia G42}
          # The agent is there to find this one out.
          - user: send it to my home at 1234
            model: set slot postcode 1234
            agent: {says: Done.}
            sent.cancelled_tasks: []
            sent.agent.1.data: {phone: Fairphone 5, postcode: "1234"}

  a_yes_or_an_input_takes_up_a_suggestion_with_no_model_call:
    steps:
      - {model: start flow browse, replies: [utter_next]}
      - each:
          - {user: yes please, agent: {says: Done.}, started: [order]}
          - {user: sure, agent: {says: Done.}, started: [order]}
          - {user: I'll take the Fairphone, agent: {says: Done.}, sent.agent.0.data: {phone: Fairphone 5}}
          - {user: ok that one. 1234, agent: {says: Done.}, sent.agent.0.data: {postcode: "1234"}}

  anything_less_does_not:
    no_model: true
    steps:
      - user: list the phones
      - each:
          - {user: ok thanks, started: [], replies: [utter_closing_words]}
          - {user: no thanks, started: []}
          - {user: yes if it's free, started: []}
          - {user: not the Fairphone, started: []}
      - user: no thanks
      - {user: "yes", started: []}

  an_ok_is_not_enough_for_a_flow_that_acts_before_it_asks:
    steps:
      - edit: {file: flows/phones.yml, replace: "repeatable: true", with: "irreversible: true"}
        model: start flow browse
      - each:
          - {user: "yes", agent: {says: Done.}, started: [order]}
      - {user: ok, started: [], texts: [Did you mean your order?]}

  nor_for_one_whose_question_is_answered_already:
    steps:
      - edit: {file: flows/phones.yml, replace: "[{call: warehouse, repeatable: true}]", with: "[{collect: phones, utter: utter_next}, call: warehouse]"}
        model: start flow browse
      - {user: great, started: [], texts: [Did you mean your order?]}

  what_was_just_declined_is_not_suggested:
    steps:
      - model: start flow browse
      - {user: "yes", agent: {asks: "Shall I send it?"}}
      - each:
          - {model: cancel flow, texts.last: Anything else?}
          - {user: "no", agent: {says: Not sent.}, texts.last: Anything else?}
          - {user: "yes", agent: {says: Sent.}, texts.last: I can order one.}
      - {user: "no", agent: {says: Not sent.}}
      - {model: start flow warranty, texts.last: I can order one.}

  a_response_with_nothing_else_to_say_is_silent:
    steps:
      - edit: {file: flows/phones.yml, replace: "- text: Anything else?", with: ""}
        model: start flow browse
      - {user: "yes", agent: {asks: "Shall I send it?"}}
      - {user: "no", agent: {says: Not sent.}, texts: [Not sent.]}
