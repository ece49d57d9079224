# The finer points of responses: odd values, variables, and what a template may not do.
every_case:
  project: |
    slots:
      name: {type: text, initial_value: Ann}
      nothing: {type: any}
      sure: {type: bool, initial_value: true}
      price: {type: float, initial_value: 3.0}
      huge: {type: float, initial_value: 1.0e+16}
      code: {type: text, initial_value: 007}
      mixed: {type: any, initial_value: [a, "it's", 1, {k: null}]}
      sly: {type: text, initial_value: "{name} {{ 7 * 7 }} <b>"}

cases:
  placeholders_print_as_python_does:
    project: |
      flows:
        speak:
          description: Speaks.
          nlu_trigger: [intent: go]
          run_pattern_completed: false
          steps:
            - action: utter_1
            - action: utter_2
            - action: utter_3
            - action: utter_4
            - action: utter_5
            - action: utter_6
            - action: utter_7
      responses:
        utter_1: [text: '{name} {nothing} {sure} {price} {huge} {code}']
        utter_2: [text: '{mixed}']
        utter_3: [text: '{{name}} is {name}']
        utter_4: [text: '{name} and {stranger}']
        utter_5: [text: '{name} {price:.2f}']
        utter_6: [text: '{name} :-}']
        utter_7: [text: '{sly}']
    steps:
      - user: /go
        texts:
          - Ann None True 3.0 1e+16 007
          - "['a', \"it's\", 1, {'k': None}]"
          - "{name} is Ann"
          - "{name} and {stranger}"
          - "{name} {price:.2f}"
          - "{name} :-}"
          - "{name} {{ 7 * 7 }} <b>"

  variables_are_expanded_only_outside_quotes:
    variables: {SHOP: Spokes}
    project: |
      flows:
        speak:
          description: Speaks.
          nlu_trigger: [intent: go]
          run_pattern_completed: false
          steps: [action: utter_1, action: utter_2]
      responses:
        utter_1:
          - text: Welcome to ${SHOP}
        utter_2: [text: 'Only ${price}']
    steps:
      - user: /go
        texts: [Welcome to Spokes, Only $3.0]

  jinja_sees_slots_and_context_and_escapes_nothing:
    project: |
      flows:
        speak:
          description: Speaks.
          nlu_trigger: [intent: go]
          run_pattern_completed: false
          steps:
            - action: utter_1
            - action: utter_2
            - action: utter_3
            - action: utter_4
            - action: utter_5
            - action: utter_6
      responses:
        utter_1:
          - text: "{{ name.upper() }} {{ slots.price | int }} {{ context.flow_id }}"
            metadata: {template: jinja}
        utter_2:
          - text: "{% set name = name | upper %}{{ name }} {{ code[-1:] }}"
            metadata: {template: jinja}
        utter_3:
          - text: "{{ sly | truncate(9, true, leeway=0) }} {{ sly | wordcount }}"
            metadata: {template: jinja}
        utter_4:
          - text: "{{ sly }}"
            metadata: {template: jinja}
        utter_5:
          - text: "{{ mixed[1] | to_json_escaped_string }}"
            metadata: {template: jinja}
        utter_6:
          - text: "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}done"
            metadata: {template: jinja}
    steps:
      - user: /go
        texts:
          - ANN 3 speak
          - ANN 7
          - "{name}... 4"
          - "{name} {{ 7 * 7 }} <b>"
          - "\"it's\""
          - Sorry, something went wrong on my side. Please try again in a little while.

  a_matching_channel_outranks_a_condition_that_holds:
    project: |
      flows:
        speak:
          description: Speaks.
          nlu_trigger: [intent: go]
          run_pattern_completed: false
          steps:
            - action: utter_1
            - action: utter_2
            - action: utter_3
            - action: utter_4
            - action: utter_5
            - action: utter_6
      responses:
        utter_1: [{text: plain}, {text: held, condition: slots.sure}, {text: failed, condition: slots.nothing}]
        utter_2: [{text: held, condition: slots.sure}, {text: rest, channel: rest}]
        utter_3: [{text: rest, channel: rest}, {text: both, channel: collector, condition: slots.sure}]
        utter_4: [{text: slack, channel: slack}, {text: plain}]
        utter_5: [{text: plain}, {text: listed, condition: [{type: slot, name: price, value: 3}]}]
        utter_6: [{text: plain}, {text: listed, condition: [{type: slot, name: sure, value: 1}]}]
    steps:
      - user: /go
        texts: [held, rest, both, plain, listed, plain]

  buttons_and_custom_content_are_translated_and_filled:
    files:
      config.yml: "language: nl"
    project: |
      flows:
        speak:
          description: Speaks.
          nlu_trigger: [intent: go]
          run_pattern_completed: false
          steps: [action: utter_1]
      responses:
        utter_1:
          - text: Hello {name}
            translation: {nl: "Hallo {name}"}
            buttons:
              - {title: Yes, payload: yes, translation: {nl: {title: Ja}}}
              - {title: True, payload: '/pick{"size": "m"}', url: "/for/{name}"}
            custom: {cards: [{who: "{name}", count: 2}]}
    steps:
      - user: /go
        rest.0.text: Hallo Ann
        rest.0.buttons:
          - {title: Ja, payload: "yes"}
          - {title: "True", payload: '/pick{"size": "m"}', url: /for/Ann}
        rest.1.custom: {cards: [{who: Ann, count: 2}]}
