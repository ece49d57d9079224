flows:
  pattern_chitchat:
    description: Answers small talk.
    steps:
      - action: utter_cannot_handle
