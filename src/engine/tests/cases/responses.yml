# Choosing a response's variation, and filling it in.
every_case:
  project: |
    intents: [show]
    flows:
      show:
        description: Show the response.
        nlu_trigger: [{intent: show}]
        run_pattern_completed: false
        steps: [{action: utter_it}]
    slots:
      member: {type: bool}
      nothing: {type: text}
      flag: {type: bool, initial_value: True}
      price: {type: float, initial_value: 3.0}
      name: {type: text, initial_value: Zoë}
      parts: {type: list, initial_value: [a, 1]}
      bike: {type: any, initial_value: {k: 1}}
  files:
    config.yml: "{language: en, additional_languages: [nl, de]}"

cases:
  a_channel_outranks_a_condition_which_outranks_neither:
    project: |
      responses:
        utter_it:
          - text: plain
          - {text: member, condition: slots.member}
          - {text: kiosk, channel: kiosk}
          - {text: kiosk member, channel: kiosk, condition: [{type: slot, name: member, value: true}]}
          - {text: collector, channel: collector}
    steps:
      - operator: {event: slot, name: member, value: false}
      - {user: /show, channel: phone, texts: [plain]}
      - {user: /show, channel: kiosk, texts: [kiosk]}
      - operator: {event: slot, name: member, value: true}
      - {user: /show, channel: phone, texts: [member]}
      - {user: /show, channel: kiosk, texts: [kiosk member]}
      - {user: /show, channel: rest, texts: [collector]}
      - operator: {event: slot, name: member, value: "true"}
      - {user: /show, channel: kiosk, texts: [kiosk]}

  equal_variations_take_turns_at_random:
    project: |
      responses: {utter_it: [{text: heads}, {text: tails}]}
    steps:
      - user: /show
        times: 60
        texts: {has: [heads, tails]}

  with_no_eligible_variation_the_apology_is_sent:
    project: |
      responses: {utter_it: [{text: member, condition: slots.member}]}
    steps:
      - user: /show
        replies.0: utter_internal_error_rasa

  the_language_slot_picks_translations_of_text_and_buttons:
    project: |
      responses:
        utter_it:
          - text: Hello {name}
            translation: {nl: 'Hallo {name}'}
            buttons: [{title: yes, payload: yes, translation: {nl: {title: ja, payload: ja}}}]
    steps:
      - operator: {event: slot, name: language, value: nl}
      - user: /show
        rest: [{recipient_id: ada, text: Hallo Zoë, buttons: [{title: ja, payload: ja}]}]
      - operator: {event: slot, name: language, value: de}
      - user: /show
        rest: [{recipient_id: ada, text: Hello Zoë, buttons: [{title: "yes", payload: "yes"}]}]

  placeholders_print_as_python_does_and_one_unknown_leaves_its_string_alone:
    project: |
      responses:
        utter_it:
          - text: All
            buttons:
              - title: '{nothing} {flag} {price} {parts} {bike}'
              - title: 'Total: ${price}'
              - title: '{name} {surname}'
              - title: '{name} {bike.k}'
              - title: '{price:.2f}'
              - title: '/pick{{"who":"{name}"}}'
              - title: '/pick{"size":"m"}'
              - title: '/pick{"bike":{"size":"m"}}'
    steps:
      - user: /show
        rest.0.buttons.*.title:
          - "None True 3.0 ['a', 1] {'k': 1}"
          - 'Total: $3.0'
          - '{name} {surname}'
          - '{name} {bike.k}'
          - '{price:.2f}'
          - '/pick{"who":"Zoë"}'
          - '/pick{"size":"m"}'
          - '/pick{"bike":{"size":"m"}}'

  jinja_has_slots_context_pythons_methods_and_its_way_of_printing:
    project: |
      responses:
        utter_it:
          - text: All
            metadata: {template: jinja}
            buttons:
              - title: "{{ name }}, {{ slots.name }}, {name}"
              - title: "{{ context.flow_id }}"
              - title: "{{ nothing }} {{ flag }} {{ price }} {{ parts }} {{ bike }}"
              - title: "{{ bike.keys() | join(', ') }} {{ name.upper() }} {{ parts | length }}"
              - title: "{{ '2.567' | float | round(2) }} {{ price | int }} {{ '%.2f' | format(price) }}"
              - title: "{{ '{:,.2f}'.format(1234.5) }}"
              - title: "{% if nothing %}x{% else %}y{% endif %}{{ unknown }}"
    steps:
      - user: /show
        rest.0.buttons.*.title:
          - "Zoë, Zoë, {name}"
          - "show"
          - "None True 3.0 ['a', 1] {'k': 1}"
          - "k ZOË 2"
          - "2.57 3 3.00"
          - "1,234.50"
          - "y"

  every_string_of_an_image_or_a_custom_payload_is_filled:
    project: |
      responses:
        utter_it: [{image: '{name}.png', custom: {rows: [{who: '{name}', count: 2}]}}]
    steps:
      - user: /show
        rest:
          - {recipient_id: ada, custom: {rows: [{who: Zoë, count: 2}]}}
          - {recipient_id: ada, image: Zoë.png}
