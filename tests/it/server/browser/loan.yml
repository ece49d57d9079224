intents: [loan, hello]
flows:
  loan:
    description: Apply for a loan.
    nlu_trigger: [{intent: loan}]
    run_pattern_completed: false
    steps:
      - collect: term
      - collect: sure
        ask_before_filling: true
        next:
          - {if: slots.sure, then: [{action: utter_filed, next: END}]}
          - else: [{action: utter_not_filed, next: END}]
  hello:
    description: Say hello.
    nlu_trigger: [{intent: hello}]
    run_pattern_completed: false
    steps: [{action: utter_hello}]
slots:
  term: {type: integer}
  sure: {type: bool}
responses:
  utter_ask_term:
    - text: How long?
      buttons:
        - {title: 72 months, payload: /SetSlots(term=72)}
        - {title: Terms, url: "https://bank.test/terms"}
  utter_ask_sure:
    - text: Apply for {term} months?
      buttons:
        - {title: "Yes, apply", payload: /SetSlots(sure=true)}
        - {title: "No", payload: /SetSlots(sure=false)}
  utter_filed: [{text: Filed.}]
  utter_not_filed: [{text: Nothing was filed.}]
  utter_hello: [{text: Hello.}]
