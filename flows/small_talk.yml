flows:
  welcome:
    name: saying hello
    description: Greet the user, or say what Ace can do.
    examples: [hello, hi there, hey, good morning, who are you, what can you do, help]
    run_pattern_completed: false
    steps:
      - action: utter_welcome

  goodbye:
    name: saying goodbye
    description: Answer the user's thanks or goodbye.
    examples: [thanks, thank you very much, thanks for your help, "okay, will do", that's all for today, bye, goodbye, have a lovely day]
    run_pattern_completed: false
    ask_if_unsure: false
    steps:
      - action: utter_goodbye

responses:
  utter_welcome:
    - text: Hello, I'm Ace, ACME bank's car assistant. I can research cars, find one near you and finance it.
      buttons:
        - {title: "What's a good electric car?", payload: "What's a good electric car?"}
        - {title: Recommend a family SUV, payload: Recommend a family SUV}
  utter_goodbye:
    - text: Glad to help. I'm here whenever you need me.
