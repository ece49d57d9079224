# What conditions mean.
every_case:
  project: |
    slots:
      nothing: {type: any}
      yes_: {type: bool, initial_value: true}
      no_: {type: bool, initial_value: false}
      zero: {type: float, initial_value: 0}
      five: {type: any, initial_value: 5}
      digits: {type: any, initial_value: "5"}
      blank: {type: text, initial_value: ""}
      word: {type: text, initial_value: Tandem}
      bare: {type: text, initial_value: yes}
      day: {type: text, initial_value: 2025-03-09}
      path: {type: text, initial_value: 'a\b'}
      size: {type: categorical, values: [Small, Large], initial_value: Small}
      none_yet: {type: list, initial_value: []}
      parts: {type: list, initial_value: [bell, 3]}
      bike: {type: any, initial_value: {frame: {size: 54}}}

cases:
  a_value_alone_is_as_true_as_python_finds_it:
    steps:
      - holds:
          - slots.yes_
          - slots.five
          - slots.parts
          - slots.bike.frame
          - not slots.nothing
        does_not_hold:
          - slots.nothing
          - slots.no_
          - slots.zero
          - slots.blank
          - slots.none_yet
          - context.missing

  the_three_spellings_of_equality_agree_and_never_mix_text_with_other_types:
    steps:
      - holds:
          - slots.five = 5.0
          - slots.five == 5
          - slots.five is 5
          - slots.five != 6
          - true = 1
          - slots.bare = 'yes'
        does_not_hold:
          - slots.digits = 5
          - "'true' = true"
          - slots.nothing = false
          - slots.five is not 5

  null_undefined_empty_and_none_are_four_things:
    steps:
      - holds:
          - slots.nothing is null
          - slots.nothing IS NULL
          - slots.nothing is not None
          - context.missing is undefined
          - context.missing is empty
          - slots.blank is empty
          - slots.none_yet is empty
        does_not_hold:
          - slots.nothing is undefined
          - slots.nothing is empty
          - slots.nothing is None
          - context.missing is null

  and_and_or_group_to_the_right_and_not_takes_one_comparison:
    steps:
      - holds:
          - (slots.no_ and slots.no_) or slots.yes_
          - not slots.word matches 'x'
          - not slots.yes_ or slots.yes_
        does_not_hold:
          - slots.no_ and slots.no_ or slots.yes_
          - "not slots.five = 5 # a comment"

  numbers_and_texts_are_ordered_and_any_other_pair_fails_even_under_not:
    steps:
      - holds:
          - slots.five > -1.5
          - slots.five <= 5
          - slots.day > '2025-02-28'
          - slots.bike.frame.size >= 54
          - slots.digits > 1
          - "'900' < '1000.00'"
          - "' -2.5 ' < 0"
          - slots.day > '2024'
          - "'09:30' < '10:00' and 'A9' < 'B1'"
        does_not_hold:
          - slots.nothing < 1
          - not slots.nothing < 1
          - slots.word > 1
          - not slots.word > 1
          - "'$5,000' < '100' or '$5,000' >= '100'"
          - "'$5000.00' < '$900.00' or '$5000.00' >= '$900.00'"
          - "'5,000 EUR' < '900 EUR' or '5,000 EUR' >= '900 EUR'"
          - "'inf' > 1"
          - context.missing < 1
          - not slots.nothing.size

  contains_looks_in_texts_lists_maps_and_sets_and_only_categories_ignore_case:
    steps:
      - holds:
          - slots.word contains 'and'
          - slots.parts contains 3
          - slots.bike contains 'frame'
          - "{'Tandem' 'Trike'} contains slots.word"
          - slots.size = 'SMALL'
          - slots.path = 'a\b'
        does_not_hold:
          - slots.word contains 'tan'
          - slots.nothing contains 'a'
          - slots.word = 'tandem'

  matches_searches_anywhere_and_only_the_unquoted_form_has_flags:
    steps:
      - holds:
          - slots.word matches 'dem'
          - slots.word matches '(?i)^t(?=a)'
          - slots.word matches /^tan/i
        does_not_hold:
          - slots.word matches '/^tan/i'
          - slots.five matches '5'
          - slots.nothing matches '.*'

  jinja_fills_in_the_context:
    steps:
      - holds:
          - "'{{context.flow_id}}' = 'judge'"
          - context.flow_id = 'judge'
        does_not_hold:
          - "'{{ context.flow_id | upper }}' = 'judge'"
