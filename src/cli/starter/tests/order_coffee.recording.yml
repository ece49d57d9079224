# Written by `baton test --record`, and replayed by `baton test`.
recording:
  version: 1
  cases:
    orders two lattes:
      - user: I'd like to order a coffee
        reply:
          commands: [{start_flow: order_coffee}]
          source: local
          wording: bd0bed88
      - user: latte
        asked: drink
        reply: {commands: [{set_slot: {name: drink, value: latte}}], source: payload}
      - user: "2"
        asked: cups
        reply: {commands: [{set_slot: {name: cups, value: 2}}], source: local}
      - user: quarter past nine in the morning
        asked: pickup
        reply: {commands: [{set_slot: {name: pickup, value: 09:15}}], source: local}
      - user: "yes"
        asked: confirmed
        reply:
          commands: [{set_slot: {name: confirmed, value: "true"}}]
          source: payload
    "refuses too many cups, and orders nothing on a no":
      - user: I'd like to order a coffee
        reply:
          commands: [{start_flow: order_coffee}]
          source: local
          wording: bd0bed88
      - user: espresso
        asked: drink
        reply:
          commands: [{set_slot: {name: drink, value: espresso}}]
          source: payload
      - user: "20"
        asked: cups
        reply: {commands: [{set_slot: {name: cups, value: 20}}], source: local}
      - user: "1"
        asked: cups
        reply: {commands: [{set_slot: {name: cups, value: 1}}], source: local}
      - user: skip
        asked: pickup
        reply: {commands: [{set_slot: {name: pickup, value: null}}], source: payload}
      - user: "no"
        asked: confirmed
        reply:
          commands: [{set_slot: {name: confirmed, value: "false"}}]
          source: payload
    greets:
      - user: hello
        reply: {commands: [{start_flow: welcome}], source: local, wording: 579e8d17}
