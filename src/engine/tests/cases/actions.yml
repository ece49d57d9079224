# What the engine does with a custom action's reply.
every_case:
  project: |
    flows:
      track:
        description: Track a parcel.
        nlu_trigger: [{intent: track}]
        run_pattern_completed: false
        steps: [{action: locate}, {action: utter_place}]
      redirect:
        description: Redirect a parcel.
        run_pattern_completed: false
        steps: [{action: reroute}, {action: utter_redirected}]
      send:
        description: Send a parcel.
        run_pattern_completed: false
        steps: [{collect: postcode}, {collect: depot}, {action: utter_sent}]
    intents: [track]
    actions: [locate, reroute, notify, validate_postcode, action_ask_depot]
    slots:
      place: {type: text, mappings: [{type: controlled}]}
      postcode: {type: text}
      depot: {type: text}
    responses:
      utter_place:
        - text: It is in {place}.
      utter_eta:
        - text: From {place} by {eta}.
          buttons: [{title: Track, payload: /track}]

cases:
  messages_are_rendered_before_the_same_actions_slots_are_set:
    actions:
      locate:
        events: [{event: slot, timestamp: null, name: place, value: Leeds}]
        responses:
          # With every key, as rasa-sdk sends it.
          - text: null
            response: utter_eta
            template: utter_eta
            eta: noon
            image: null
            buttons: [{title: Call, payload: call me}]
            elements: []
            custom: {}
            attachment: null
    steps:
      - user: /track
        replies: [utter_eta, utter_place]
        texts: [From None by noon., It is in Leeds.]
        events.bot.0.data.buttons: [{title: Track, payload: /track}, {title: Call, payload: call me}]

  numbers_in_an_actions_text_and_buttons_become_text:
    actions:
      locate: {responses: [{text: 7, buttons: [{title: 1, payload: 2.5}]}]}
    steps:
      - user: /track
        rest.0: {recipient_id: ada, text: "7", buttons: [{title: "1", payload: "2.5"}]}

  hooks_validate_an_answer_and_ask_a_question:
    actions:
      action_ask_depot: {responses: [text: "Which depot?"]}
      validate_postcode: {events: []}
    steps:
      - model: start flow send
        replies: [utter_ask_postcode]
      - model: set slot postcode moon
        actions:
          validate_postcode: {events: [{event: slot, name: postcode, value: null}], responses: [text: Too far.]}
        replies: [Too far., utter_ask_postcode]
        sent.actions.validate_postcode.last.slots.postcode: moon
      - model: set slot postcode ls1
        actions:
          validate_postcode: {events: [{event: slot, name: postcode, value: LS1}]}
        replies: ["Which depot?"]
        sent.actions.validate_postcode.last.slots.postcode: ls1
        slots.postcode: LS1
      - model: set slot depot north
        replies: [utter_sent]

  a_follow_up_runs_before_the_flows_next_step:
    actions:
      locate: {events: [{event: followup, name: notify}]}
      notify: {events: [{event: followup, name: utter_sent}], responses: [text: Told them.]}
    steps:
      - user: /track
        replies: [Told them., utter_sent, utter_place]

  follow_ups_that_never_end_are_cut_off:
    max_steps: 40
    actions:
      locate: {events: [{event: followup, name: locate}]}
    steps:
      - user: /track
        replies: [utter_internal_error_rasa]
        sent.actions.locate: {count: 41}

  a_pause_silences_the_assistant_until_an_operator_resumes_it:
    actions:
      locate: {events: [event: pause], responses: [text: A person will take over.]}
      reroute: {events: []}
    steps:
      - user: /track
        replies: [A person will take over.]
      - user: redirect my parcel
        replies: []
        events.user: {count: 1}
        tracker.paused: true
      - operator: {event: resume}
      - user: send it elsewhere
        model: start flow redirect
        replies: {has: utter_redirected}
        sent.actions.reroute: {count: 1}
