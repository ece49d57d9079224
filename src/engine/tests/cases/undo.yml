# A step that succeeded is taken back, once, if its flow is cut short or rewound past it.
every_case:
  project: |
    flows:
      trip:
        description: Book a trip.
        nlu_trigger: [intent: trip]
        run_pattern_completed: false
        steps:
          - collect: day
          - {action: hold_seat, undo: free_seat}
          - collect: hotel
          - {action: hold_room, undo: free_room}
          - collect: sure
          - {action: pay, irreversible: true}
          - collect: note
      free_room:
        description: Give the room back.
        if: false
        steps:
          - {call: release, mcp_server: hotel, mapping: {input: [{param: hotel, slot: hotel}, {param: room, slot: room}]}}
          - action: utter_room_freed
    slots:
      day: {type: text}
      hotel: {type: text}
      sure: {type: bool}
      note: {type: text}
      seat: {type: text}
      room: {type: text}
    actions: [hold_seat, free_seat, hold_room, pay]
    responses:
      utter_room_freed: [text: "{hotel} has its room back."]
  files: {endpoints.yml: "mcp_servers: [{name: hotel, url: 'http://127.0.0.1:1/'}]"}
  tools: {release: {text: ok}}
  actions:
    hold_seat: {events: [{event: slot, name: seat, value: 12A}]}
    free_seat: {events: [{event: slot, name: seat, value: null}]}
    hold_room: {events: [{event: slot, name: room, value: "101"}]}
    pay: {events: []}
  steps:
    - user: /trip
    - user: /SetSlots(day=Monday, hotel=Ritz)
      called: [hold_seat, hold_room]

cases:
  each_step_is_undone_once_and_the_latest_first_however_the_flow_is_cut_short:
    steps:
      - each:
          - model: cancel flow
            called: [release, free_seat]
            texts: [Ritz has its room back., "Okay, I've stopped trip."]
            sent.tools.release: [{hotel: Ritz, room: "101"}]
            sent.actions.free_seat.0.slots.day: Monday
            sent.actions.free_seat.0.slots.room: null
            stack: []
          - {user: /restart, called: [release, free_seat], sent.actions.free_seat.0.slots.day: Monday, slots.room: null}
          - {user: /session_start, called: [release, free_seat], slots.seat: null}
          - {user: /session_end, called: [release, free_seat]}
          - {operator: {event: restart}, called: [release, free_seat], stack: []}
          - {operator: [event: pause, event: session_ended], called: [release, free_seat]}
          - {wait: 2h, user: /trip, called: [release, free_seat], replies.last: utter_ask_day}
          - {user: /SetSlots(sure=true), actions: {pay: rejected}, called: [pay, release, free_seat]}
      - model: cancel flow
      - {user: /restart, called: []}

  what_an_undo_sets_is_kept_unless_the_slot_has_moved_on:
    steps:
      - each:
          - {model: cancel flow, slots.seat: null, slots.room: "101", slots.day: null}
      - operator: {event: slot, name: seat, value: 1B}
      - {model: cancel flow, sent.actions.free_seat.0.slots.seat: 12A, slots.seat: 1B}

  a_correction_undoes_only_what_it_goes_back_past_and_with_the_old_values:
    steps:
      - each:
          - {model: set slot day Friday, called: [release, free_seat, hold_seat, hold_room], slots.seat: 12A}
      - model: set slot hotel Savoy
        called: [release, hold_room]
        sent.tools.release.0.hotel: Ritz
        sent.actions.hold_room.1.slots.hotel: Savoy
      - {model: cancel flow, called: [release, free_seat], sent.tools.release.1.hotel: Savoy}

  nothing_is_undone_once_an_irreversible_step_may_have_happened:
    steps:
      - each:
          - {user: /SetSlots(sure=true), actions: {pay: unknown}, called: [pay], endings: {trip: failed}}
      - user: /SetSlots(sure=true)
      - each:
          - {model: cancel flow, called: []}
          - {user: /SetSlots(note=x), completed: [trip], called: []}

  a_step_that_failed_is_not_undone:
    steps:
      - {model: set slot hotel Savoy, actions: {hold_room: rejected}, called: [release, hold_room, free_seat]}

  an_undo_that_fails_is_listed_and_owned_up_to_and_the_others_still_run:
    steps:
      - each:
          - model: cancel flow
            tools: {release: {text: "no", is_error: true}}
            called: [release, free_seat]
            listed: [undo_failed undo free_room of step trip_3_hold_room in flow trip]
            replies: [utter_undo_failed, utter_flow_cancelled_rasa]
          - {model: cancel flow, tools: {release: {asks: Why?}}, listed: {count: 1}, texts: {lacks: Why?}, stack: []}
          - model: cancel flow
            actions: {free_seat: unknown}
            listed: [undo_failed undo free_seat of step trip_1_hold_seat in flow trip]
          - edit: {file: flows/inline_0.yml, replace: free_seat, with: drop_seat}
            model: cancel flow
            listed: [undo_failed undo free_seat of step trip_1_hold_seat in flow trip]

  a_correction_whose_undo_fails_does_not_take_the_step_again:
    steps:
      - model: set slot hotel Savoy
        tools: {release: {text: "no", is_error: true}}
        called: [release, free_seat]
        replies: [utter_undo_failed]
        endings: {trip: failed}
        stack: []

  an_interrupted_flow_is_not_undone_and_an_undo_leaves_the_other_flows_answers:
    project: |
      flows:
        ask: {description: Ask about a day., steps: [collect: day, collect: note]}
    steps:
      - {model: [start flow ask, set slot day Sunday], called: []}
      - {model: start flow trip, called: []}
      - {model: cancel flow, sent.actions.free_seat.0.slots.day: Monday, slots.day: Sunday, replies.last: utter_ask_note}

  in_a_loop_a_correction_undoes_the_latest_round_and_a_cancel_all_of_them:
    project: |
      flows:
        group:
          description: Seats for a group.
          steps:
            - {id: who, collect: name, ask_before_filling: true}
            - {action: hold_seat, undo: free_seat}
            - {collect: more, ask_before_filling: true, next: [{if: slots.more, then: who}, {else: END}]}
      slots: {name: {type: text}, more: {type: bool}}
    steps:
      - user: /SetSlots(sure=true)
      - user: /SetSlots(note=x)
      - model: start flow group
      - user: /SetSlots(name=Ann)
      - user: /SetSlots(more=true)
      - user: /SetSlots(name=Bob)
      - each:
          - {model: set slot name Cy, called: [free_seat], sent.actions.free_seat.*.slots.name: [Bob]}
          - {model: cancel flow, sent.actions.free_seat.*.slots.name: [Bob, Ann]}
          - {user: /SetSlots(more=false), called: []}

  a_called_flow_can_be_undone_as_a_whole_and_a_step_can_cancel_its_own_flow:
    project: |
      flows:
        upgrade:
          description: Upgrade.
          steps:
            - {call: reserve, undo: free_seat}
            - collect: agreed
              next: [{if: slots.agreed, then: END}, {else: [{action: action_cancel_flow, next: END}]}]
        reserve: {description: Reserve., if: false, steps: [collect: size, action: hold_seat]}
      slots: {agreed: {type: bool}, size: {type: text}}
    steps:
      - model: start flow upgrade
      - each:
          - {model: cancel flow, called: []}
      - user: /SetSlots(size=big)
      - each:
          - {user: /SetSlots(agreed=true), called: []}
          - {user: /SetSlots(agreed=false), called: [free_seat], endings: {upgrade: cancelled}}

  a_flow_that_starts_again_because_a_value_was_discarded_is_undone_first:
    project: |
      flows:
        extra: {description: Add luggage., steps: [{action: hold_seat, undo: free_seat}, collect: bags]}
      slots: {bags: {type: float}, tier: {type: text}, fare: {type: float, derived_from: [tier]}}
    steps:
      - model: cancel flow
      - operator: {event: slot, name: fare, value: 9}
      - model: start flow extra
      - {operator: {event: slot, name: tier, value: gold}, called: [free_seat]}

  a_turn_that_runs_out_of_steps_lists_what_it_could_not_undo:
    max_steps: 60
    project: |
      flows:
        spin: {description: Spin., steps: [{id: again, set_slots: [note: x], next: again}]}
    steps:
      - {model: start flow spin, called: [], listed: {count: 2}, stack: [], slots.day: null}

  a_step_with_an_undo_is_not_tried_again_when_it_may_have_happened:
    project: |
      flows:
        retry: {description: Retry., steps: [{id: again, action: hold_seat, undo: free_seat, on_error: again}]}
    steps:
      - {model: start flow retry, actions: {hold_seat: unknown}, called: [hold_seat], listed: {count: 1}}

  a_handler_in_an_undo_does_not_keep_its_failure_off_the_list:
    project: |
      flows:
        polite: {description: Hold., steps: [{action: hold_seat, undo: give_back}, collect: note]}
        give_back:
          description: Give back.
          if: false
          steps: [{action: free_seat, on_error: [{action: utter_sorry, next: END}]}]
    steps:
      - model: start flow polite
      - each:
          - {model: cancel flow, actions: {free_seat: rejected}, listed: {count: 1}, replies: {has: utter_sorry}}
          - {model: cancel flow, actions: {free_seat: unknown}, listed: {count: 1}}
          - {model: cancel flow, listed: []}

  an_action_that_ends_its_own_flow_is_undone:
    steps:
      - model: set slot hotel Savoy
        actions: {hold_room: {events: [{event: slot, name: room, value: "7"}, event: session_started]}}
        called: [release, hold_room, release, free_seat]
        sent.tools.release.1: {hotel: Savoy, room: "7"}
