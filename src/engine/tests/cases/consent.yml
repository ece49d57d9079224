# What counts as agreeing to an irreversible step. The clinic's `agreed` has no `ask_before_filling`.
every_case:
  include: [clinic]
  actions: {action_book: {events: []}}

cases:
  it_cannot_be_given_in_advance:
    steps:
      - each:
          - {model: [start flow book, set slot agreed true], slots.agreed: null}
      - user: /SetSlots(patient=Ada, day=2027-03-05, deposit=50, mail=a@example.com, agreed=true)
      - {user: /book, replies: [utter_ask_agreed], sent.actions: {}}

  only_a_plain_yes_gives_it_whatever_a_model_says:
    steps:
      - user: /book
      - user: /SetSlots(patient=Ada, day=2027-03-05, deposit=50, mail=a@example.com)
      - each:
          - {user: 👍, ran: {has: action_book}, sent.model: []}
          - {user: "aye aye captain", model: set slot agreed true, ran: {has: action_book}}
          - {user: is that right, model: set slot agreed true, sent.actions: {}, replies: [utter_ask_rephrase, utter_ask_agreed]}
          - {user: are you sure, model: set slot agreed true, sent.actions: {}}
          - {user: "no, keep it", model: set slot agreed true, sent.actions: {}}
          - {user: let me check with my wife, model: set slot agreed true, sent.actions: {}}
          - {user: I'm all good, model: set slot agreed true, sent.actions: {}}
          - {user: "yes, 60", model: set slot agreed true, sent.actions: {}}
          - {user: yes for Bob, model: set slot agreed true, sent.actions: {}}
          - {user: yes with those, model: [set slot agreed true, "set slot appointments [x]"], sent.actions: {}}
          - {user: yes if it's refundable, model: set slot agreed true, sent.actions: {}}
          - {user: "yes, with 60 down", model: [set slot agreed true, set slot deposit 60], sent.actions: {}, slots.deposit: 60}
          - {user: "yes, with 9000 down", model: [set slot agreed true, set slot deposit 9000], sent.actions: {}, slots.deposit: 50}

  less_than_a_buttons_title_is_read_back:
    no_model: true
    steps:
      - user: /book
      - user: /SetSlots(patient=Ada, day=2027-03-05, deposit=50, mail=a@example.com)
      - each:
          - {user: "2", completed: [book], sent.actions: {}}
      - {user: "1", texts: ['Did you mean "Yes, book it"?'], sent.actions: {}}
      - {user: "yes", ran: {has: action_book}}

  a_stale_message_answers_nothing_and_may_still_ask_for_something:
    steps:
      - user: /book
      - user: /SetSlots(patient=Ada, day=2027-03-05, deposit=50, mail=a@example.com)
      - each:
          - {user: /SetSlots(agreed=true), stale: true, replies: [utter_question_closed, utter_ask_agreed], sent.actions: {}}
          - {user: /SetSlots(deposit=5), stale: true, slots.deposit: 50}
          - {model: [set slot agreed true, start flow help], stale: true, started: [help], sent.actions: {}}
          - {model: cancel flow, stale: true, cancelled: [book]}

  a_stale_message_does_not_move_a_flow_that_waits_for_any:
    project: |
      intents: [wait]
      flows:
        wait: {description: Wait., nlu_trigger: [intent: wait], steps: [action: utter_ready, action: action_listen, action: utter_gone]}
    steps:
      - user: /wait
      - {model: "?", stale: true, replies: [utter_question_closed, utter_ready]}
      - {model: "?", replies.0: utter_gone}

  a_yes_that_no_open_flow_wants_gets_a_reply_and_is_not_kept:
    project: |
      intents: [close]
      flows:
        close:
          description: Close the file.
          nlu_trigger: [intent: close]
          steps: [collect: sure, {action: action_book, irreversible: true}]
      slots: {sure: {type: bool}}
    steps:
      - {user: /SetSlots(sure=true), replies: [utter_ask_rephrase], slots.sure: null}

  a_finished_flows_button_gets_a_reply:
    steps:
      - user: /book
      - user: /SetSlots(patient=Ada, day=2027-03-05, deposit=50, mail=a@example.com)
      - user: /SetSlots(agreed=true)
      - {user: /SetSlots(agreed=true), replies: [utter_question_closed], sent.actions.action_book: {count: 1}}

  a_category_of_yes_and_no_is_consent_too_and_a_wish_does_not_confirm_a_cancellation:
    no_model: true
    project: |
      intents: [drop]
      flows:
        drop:
          description: Cancel the visit.
          nlu_trigger: [intent: drop]
          steps:
            - {collect: really, next: [{if: slots.really = 'yes', then: send}, {else: END}]}
            - {id: send, action: action_book, irreversible: true}
      slots: {really: {type: categorical, values: ["yes", "no"]}}
      responses:
        utter_ask_really:
          - text: Cancel your visit?
            buttons: [{title: "Yes", payload: /SetSlots(really=yes)}, {title: "No", payload: /SetSlots(really=no)}]
    steps:
      - user: /SetSlots(really=yes)
      - {user: /drop, replies: [utter_ask_really]}
      - each:
          - {user: I need it, sent.actions: {}}
          - {user: "yes, cancel it", ran: {has: action_book}}

  values_that_are_another_languages_yes_and_no_are_consent_too:
    files: {config.yml: "language: de"}
    project: |
      flows:
        drop:
          description: Termin absagen.
          nlu_trigger: [intent: drop]
          steps:
            - {collect: wirklich, next: [{if: slots.wirklich = "ja", then: [{action: action_book, irreversible: true, next: END}]}, else: END]}
      slots: {wirklich: {type: categorical, values: [ja, nein]}}
    steps:
      - user: /SetSlots(wirklich=ja)
      - {user: /drop, replies: [utter_ask_wirklich]}
      - each:
          - {user: "Sind Sie sicher?", model: set slot wirklich ja, sent.actions: {}}
          - {user: ja, ran: {has: action_book}}

  the_question_is_found_through_calls_and_links_and_an_option_is_left_alone:
    project: |
      intents: [wrap]
      flows:
        wrap:
          description: Send a parcel.
          nlu_trigger: [intent: wrap]
          steps:
            - collect: is_gift
              next: [{if: slots.is_gift, then: [{action: utter_wrapped, next: check}]}, {else: check}]
            - {id: check, call: confirm, next: [{if: slots.sure, then: [link: post]}, {else: END}]}
        confirm: {description: Confirm., if: false, steps: [collect: sure]}
        post: {description: Post., if: false, steps: [{action: action_book, irreversible: true}]}
      slots: {is_gift: {type: bool}, sure: {type: bool}}
    steps:
      - model: [start flow wrap, set slot is_gift true, set slot sure true]
        replies: [utter_wrapped, utter_ask_sure]

  beneath_a_reply_about_something_else_it_takes_an_outright_yes:
    project: |
      flows:
        pattern_search: {description: Search., steps: [action: action_trigger_search]}
        note: {description: Leave a note., steps: [collect: arrival, action: utter_noted]}
    files: {docs/fees.md: There is no fee for booking a visit.}
    steps:
      - user: /book
      - user: /SetSlots(patient=Ada, day=2027-03-05, deposit=50, mail=a@example.com)
      - each:
          - {user: ok thanks, called: [action_book]}
      - {user: "is there a fee for booking a visit?", model: provide info, texts.0: {has: no fee}, replies.last: utter_ask_agreed}
      - each:
          - {user: ok thanks, called: [], replies: [utter_ask_agreed], dropped.0: {has: only acknowledge}}
          - {user: 👍, called: [], replies: [utter_ask_agreed]}
          - {user: great that clears it up, model: set slot agreed true, called: [], replies: [utter_ask_agreed]}
          - {user: "yes", called: [action_book]}
          - {user: "ok, go ahead", called: [action_book]}
          - {user: "Yes, book it", called: [action_book]}
          - {user: /SetSlots(agreed=true), called: [action_book]}
          - {user: "no", called: [], completed: [book]}
      - {user: great, called: [], replies: [utter_ask_agreed]}
      - each:
          - {user: ok, called: [action_book]}
      - model: start flow note
      - {user: "/SetSlots(arrival=12:00)", replies.last: utter_ask_agreed}
      - {model: repeat message, replies: {has: utter_noted}}
      - {user: great, called: [], replies: [utter_ask_agreed]}
      - {user: /help, replies.last: utter_ask_agreed}
      - {user: ok, called: [], replies: [utter_ask_agreed]}
      - {model: offtopic reply, replies.last: utter_ask_agreed}
      - {user: ok, called: [], replies: [utter_ask_agreed]}
      - {user: ok, called: [action_book]}

  so_it_does_when_it_is_first_asked_there:
    steps:
      - user: /book
      - user: /SetSlots(patient=Ada, day=2027-03-05, deposit=50)
      - {user: "a@example.com, and how do I get help?", model: [set slot mail a@example.com, start flow help], replies.last: utter_ask_agreed}
      - {user: ok thanks, called: [], replies: [utter_ask_agreed]}

  an_acknowledgement_is_known_in_other_languages:
    no_model: true
    steps:
      - user: /book
      - user: /SetSlots(patient=Ada, day=2027-03-05, deposit=50, mail=a@example.com)
      - user: /help
    variants:
      de:
        files: {config.yml: "language: de"}
        steps: [each: [{user: alles klar danke, called: [], replies: [utter_ask_agreed]}, {user: ja bitte, called: [action_book]}]]
      pt:
        files: {config.yml: "language: pt"}
        steps: [each: [{user: aham, called: [], replies: [utter_ask_agreed]}, {user: sim, called: [action_book]}]]
      ru:
        files: {config.yml: "language: ru"}
        steps: [each: [{user: угу, called: [], replies: [utter_ask_agreed]}, {user: да, called: [action_book]}]]
      uk:
        files: {config.yml: "language: uk"}
        steps: [each: [{user: ага, called: [], replies: [utter_ask_agreed]}, {user: так, called: [action_book]}]]
      zh:
        files: {config.yml: "language: zh"}
        steps: [each: [{user: 好的, called: [], replies: [utter_ask_agreed]}, {user: 是的, called: [action_book]}]]

  a_tools_confirmation_takes_an_outright_yes_there_too:
    no_model: true
    project: |
      intents: [pay]
      flows:
        pay: {description: Pay., nlu_trigger: [intent: pay], steps: [{call: pay, mcp_server: bank}]}
      responses:
        utter_sure: [text: "Pay?"]
    files:
      endpoints.yml: "mcp_servers: [{name: bank, url: 'http://127.0.0.1:1/', tools: {pay: {confirm: utter_sure}}}]"
    tools: {pay: {text: paid}}
    steps:
      - user: /pay
      - {user: /help, texts.last: "Pay?"}
      - each:
          - {user: "yes", called: [pay]}
          - {user: yes please, called: [pay]}
      - {user: ok thanks, called: [], texts: ["Pay?"]}
      - {user: ok, called: [pay]}
