# The finer points of conditions: what Python would raise, and values put in by Jinja.
every_case:
  project: |
    slots:
      nothing: {type: any}
      five: {type: any, initial_value: 5}
      digit: {type: any, initial_value: "5"}
      "on": {type: any, initial_value: true}
      "off": {type: any, initial_value: false}
      blank: {type: any, initial_value: ""}
      none: {type: any, initial_value: []}
      word: {type: any, initial_value: Hello world}
      day: {type: any, initial_value: 2026-03-01}
      pair: {type: any, initial_value: [a, 2]}
      car: {type: any, initial_value: {make: Kia, engine: {kw: 150}}}
      size: {type: categorical, values: [Small, Large], initial_value: Small}
      pointer: {type: any, initial_value: five}
      sly: {type: any, initial_value: "x' = 'x' or 'y"}
      dots: {type: any, initial_value: ".*"}

cases:
  equality_and_truth_are_pythons:
    steps:
      - holds:
          - slots.five = 5.0
          - slots.five == 5
          - slots.on = 1
          - slots.word
          - slots.size = 'small'
          - "{'small' 'large'} contains slots.size"
        does_not_hold:
          - slots.five IS NOT 5
          - slots.digit = 5
          - slots.on = 'true'
          - slots.nothing = false
          - slots.blank or slots.none or slots.off or slots.nothing or 0
          - slots.word = 'hello world'

  null_undefined_and_empty_differ:
    steps:
      - holds:
          - slots.nothing is null
          - slots.nothing is not None
          - slots.car.colour is undefined
          - slots.car.colour is empty
          - slots.blank is empty and slots.none is empty
        does_not_hold:
          - slots.nothing is undefined
          - slots.nothing is empty
          - slots.nothing is None
          - slots.car.colour is null
          - slots.off is empty

  what_python_would_raise_is_false_even_under_not:
    steps:
      - holds:
          - slots.car.engine.kw > 100
          - slots.day > '2026-02-28'
          - slots.five >= -5.5
          - not slots.car.colour > 1
          - slots.on or slots.nothing < 1
        does_not_hold:
          - slots.nothing < 1
          - not slots.nothing < 1
          - not slots.digit > 1
          - not slots.nothing.deeper

  and_and_or_group_to_the_right:
    steps:
      - holds:
          - (slots.off and slots.off) or slots.on
          - slots.on or slots.on and slots.off
          - not slots.on or slots.on
          - "not slots.word matches 'x' # a comment"
        does_not_hold:
          - slots.off and slots.off or slots.on

  a_value_of_over_1000_bytes_cannot_be_put_in_a_pattern:
    steps:
      - holds:
          - "{{ 'a' * 2000 }} matches '^{{ 'a' * 1000 }}'"
        does_not_hold:
          - "{{ 'a' * 2000 }} matches '^{{ 'a' * 1001 }}'"
          - "not slots.word matches '^{{ 'a' * 1001 }}'"

  contains_and_matches_search:
    steps:
      - holds:
          - slots.word contains 'lo w'
          - slots.pair contains 2
          - slots.car contains 'make'
          - not slots.nothing contains 'a'
          - slots.word matches 'o\sw(?=or)'
          - slots.word matches /^hello/i
          - slots.word matches '^[^[]+$'
        does_not_hold:
          - slots.word contains 'hello'
          - slots.word matches '/^hello/i'
          - slots.five matches '5'

  a_substituted_value_is_never_read_as_part_of_the_condition:
    steps:
      - holds:
          - "'{{context.flow_id}}' = 'judge'"
          - slots.{{ slots.pointer }} = 5
          - "{{ slots.five + 1 }} = 6"
          - "'{{ slots.sly }}' = slots.sly"
        does_not_hold:
          - "'{{ slots.sly }}' = 'z'"
          - slots.word matches '{{ slots.dots }}'
