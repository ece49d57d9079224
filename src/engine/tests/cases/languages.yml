# Conversations in other languages, and changing between them. src/values/tests/ has the wordings.
every_case:
  actions: {zahlen: {events: []}}
  files:
    flows/bank.yml: |
      intents: [senden]
      actions: [zahlen]
      flows:
        senden:
          description: Geld überweisen.
          examples: [ich möchte Geld überweisen, eine Überweisung machen, I want to send money]
          nlu_trigger: [intent: senden]
          run_pattern_completed: false
          steps:
            - collect: name
            - {collect: amount, max_attempts: 1}
            - collect: sure
              next: [{if: slots.sure, then: pay}, {else: END}]
            - {id: pay, action: zahlen, irreversible: true}
        wecker:
          description: Einen Wecker stellen.
          examples: [stell einen Wecker, weck mich auf]
          steps: [action: utter_ok]
      slots:
        name: {type: text}
        amount: {type: money, currency: EUR}
        sure: {type: bool}
      responses:
        utter_ok: [text: Ok.]
        utter_ask_name: [{text: "An wen?", translation: {en: "To whom?"}}]
        utter_ask_amount: [{text: "Wie viel?", translation: {en: "How much?"}}]
        utter_ask_sure: [{text: "{amount} an {name} senden?", translation: {en: "Send {amount} to {name}?"}}]

cases:
  a_project_is_read_in_its_own_language:
    no_model: true
    files: {config.yml: "language: de"}
    steps:
      - {user: Ich möchte Geld überweisen, started: [senden]}
      - {user: an Anna, slots.name: Anna}
      - {user: "1.200,50 Euro", texts: ["1.200,50 € an Anna senden?"]}
      - each:
          - {user: "Ja, bitte", called: [zahlen]}
          - {user: nein danke, called: [], stack: []}
          - {user: doch, called: [], replies.last: utter_ask_sure}
          - {user: "nein, lieber 60 Euro", slots.amount: 60, called: []}
          - {user: vergiss es, cancelled: [senden]}
          - {user: ich will doch kein Geld überweisen, called: [], stack: []}
          - {user: die Überweisung nicht abbrechen, cancelled: [], called: []}
          - {user: "wie bitte?", commands: [repeat]}

  english_rules_do_not_read_it:
    no_model: true
    files: {config.yml: "language: de"}
    steps:
      - user: /senden
      - user: Anna
      - user: "50"
      - each:
          - {user: sure, called: []}
          - {user: never mind, cancelled: []}
          - {user: can we speak English?, slots.language: de}

  a_refusal_starts_only_a_flow_that_is_about_that:
    no_model: true
    files: {config.yml: "language: de"}
    steps:
      - each:
          - {user: ich möchte kein Geld überweisen, started: []}
          - {user: Überweisung abbrechen, started: []}
          - {user: stell keinen Wecker, started: []}
          - {user: "ich will kein Geld überweisen, stell einen Wecker", started: [wecker]}
    variants:
      by_its_name:
        project: |
          responses: {utter_gone: [text: Weg.]}
          flows: {cancel_order: {description: Keine Pizza., examples: [Pizza weg, die Pizza brauche ich nicht], steps: [action: utter_gone]}}
        steps: [{user: ich brauche die Pizza nicht, started: [cancel_order]}]
      by_its_examples:
        project: |
          responses: {utter_gone: [text: Weg.]}
          flows: {weg: {description: Termin weg., examples: [Termin löschen, lösche den Termin], steps: [action: utter_gone]}}
        steps:
          - each:
              - {user: keinen Termin, started: [weg]}
              - {user: Termin nicht löschen, started: []}

  asking_for_a_language_puts_the_question_again_and_is_no_attempt:
    no_model: true
    files: {config.yml: "{language: de, additional_languages: [en]}"}
    steps:
      - user: /senden
      - {user: English please, texts: ["To whom?"], slots.name: null}
      - user: Anna
      - {user: auf Deutsch bitte, texts: ["Wie viel?"]}
      - {user: /SetSlots(language=en), texts: ["How much?"], slots.name: Anna}
      - {user: can we speak German?, texts: ["Wie viel?"], slots.language: de}
      - {user: fünfzig, slots.amount: 50}
      - {user: Englisch bitte, texts: ["Send €50.00 to Anna?"]}
      - {user: sure, called: [zahlen]}

  with_no_question_open_a_switch_is_acknowledged:
    no_model: true
    files: {config.yml: "{language: de, additional_languages: [en-GB]}"}
    steps:
      - each:
          - {user: English please, replies: [utter_language_switched], slots.language: en-GB}
          - {user: /SetSlots(language=en), replies: [utter_language_switched], slots.language: en-GB}
          - {user: /SetSlots(language=fr), slots.language: de}
          - {user: auf Französisch bitte, slots.language: de}

  a_message_in_another_language_is_read_and_answered_in_it:
    no_model: true
    files: {config.yml: "{language: de, additional_languages: [en]}"}
    steps:
      - each:
          - {user: "I don't want to send money", started: [], slots.language: en}
      - {user: I want to send money, texts: ["To whom?"]}
      - each:
          - {user: Ursula von der Leyen, slots.name: Ursula von der Leyen, slots.language: en}
          - {user: Deutsch, slots.name: Deutsch, slots.language: en}
          - {user: ich möchte das abbrechen, cancelled: [senden], slots.language: de}

  a_locale_in_the_metadata_gives_formats_and_not_words:
    no_model: true
    files: {config.yml: "{language: de, additional_languages: [en]}"}
    steps:
      - {user: /senden, metadata: {locale: en-US}, texts: ["An wen?"]}
      - user: Anna
      - {user: fünfzig Euro, texts: ["€50.00 an Anna senden?"]}

  a_model_is_told_how_to_switch:
    files: {config.yml: "{language: de, additional_languages: [en]}"}
    steps:
      - user: /senden
      - {user: English please, texts: ["To whom?"], sent.model: []}
      - user: my mother would find German easier
        model: set slot language German
        texts: ["An wen?"]
        sent.model.0.prompt: {has: ["set slot language de|en"]}
      - {user: "Anna. Englisch wäre mir lieber", model: [set slot name Anna, set slot language en], texts: ["How much?"]}
      - {user: bonjour, model: set slot language fr, slots.language: en}

  but_not_where_there_is_one_language:
    steps:
      - {user: German please, model: set slot language de, slots.language: null, sent.model.0.prompt: {lacks: [set slot language]}}

  a_tools_confirmation_is_put_again_in_the_new_language:
    no_model: true
    project: |
      intents: [pay]
      flows:
        pay: {description: Zahlen., nlu_trigger: [intent: pay], steps: [{call: pay, mcp_server: bank}]}
      responses:
        utter_sure: [{text: "Bezahlen?", translation: {en: "Pay?"}}]
    files:
      config.yml: "{language: de, additional_languages: [en]}"
      endpoints.yml: "mcp_servers: [{name: bank, url: 'http://127.0.0.1:1/', tools: {pay: {confirm: utter_sure}}}]"
    tools: {pay: {text: paid}}
    steps:
      - {user: /pay, texts: ["Bezahlen?"]}
      - {user: in English please, texts: ["Pay?"], called: []}
      - {user: go ahead, called: [pay]}

  a_secret_that_is_named_in_another_language_is_kept_from_later_prompts:
    files: {config.yml: "language: de"}
    project: "slots: {password: {type: text, sensitive: true}}"
    steps:
      - {user: mein Passwort ist Sonnenblume, model: start flow wecker}
      - {user: my password is sunflower, model: start flow wecker}
      - {user: ich habe mein Passwort vergessen, model: start flow wecker}
      - {model: start flow wecker, sent.model.last.prompt: {has: [Passwort vergessen], lacks: [Sonnenblume, sunflower]}}

  a_model_is_shown_what_a_flow_is_not_for:
    project: |
      responses: {utter_booked: [text: Booked.]}
      flows: {book: {description: Book., not_examples: [what is your policy, is it free], steps: [action: utter_booked]}}
    steps:
      - {model: start flow book, sent.model.0.prompt: {has: ["book: Book.\n not for: what is your policy | is it free"]}}

  a_refusal_counts_in_each_of_the_projects_languages:
    no_model: true
    files: {config.yml: "{language: en, additional_languages: [de, es]}"}
    project: |
      responses: {utter_blocked: [text: Blocked.]}
      flows:
        block_card:
          description: Block a card.
          examples: [block my card, Karte sperren, meine Karte sperren, Karte weg, bloquear tarjeta, bloquees tarjeta]
          steps: [action: utter_blocked]
    steps:
      - each:
          - {user: Karte sperren, started: [block_card], slots.language: en}
          - {user: no I want to block my card, started: [block_card]}
          - {user: Karte nicht sperren, started: []}
          - {user: keine Karte bestellen, started: []}
          - {user: Karte entsperren, started: []}
          - {user: no bloquees tarjeta, started: []}
          - {user: not block a card, started: []}
          - {user: not block, started: []}

  the_opposite_of_a_flow_does_not_start_it:
    no_model: true
    files: {config.yml: "language: de"}
    project: |
      responses: {utter_booked: [text: Gebucht.]}
      flows:
        termin: {description: Einen Termin vereinbaren., examples: [ich möchte einen Termin, meinen Termin planen], steps: [action: utter_booked]}
    steps:
      - each:
          - {user: Ich möchte meinen Termin buchen, started: [termin]}
          - {user: Ich möchte meinen Termin absagen, started: []}

  what_is_denied_points_to_the_slot_to_correct:
    no_model: true
    files: {config.yml: "{language: de, additional_languages: [en]}"}
    steps:
      - user: /senden
      - user: Tom
      - user: "50"
      - each:
          - {user: nicht 50 sondern 15, slots.amount: 15, called: [], replies.last: utter_ask_sure}
          - {user: "nicht Tom, sondern Tim", commands: [read back name Tim]}
          - {user: "ja, aber", called: []}
      - user: /SetSlots(language=en)
      - each:
          - {user: "not 50, 15", slots.amount: 15, called: [], replies.last: utter_ask_sure}
          - {user: "15, not 50", slots.amount: 15, called: []}
          - {user: "not 40, 15", slots.amount: 50, called: []}
          - {user: "not Tom, Tim", commands: [read back name Tim]}
          - {user: "Tim, not Tom", commands: [read back name Tim]}

  a_bare_number_is_read_back_as_a_text_if_a_later_question_wants_one:
    no_model: true
    files: {config.yml: "language: de"}
    project: |
      intents: [laden]
      flows: {laden: {description: Laden., nlu_trigger: [intent: laden], steps: [collect: kunde, collect: menge]}}
      slots: {kunde: {type: text}, menge: {type: integer}}
      responses: {utter_ask_kunde: [text: Ihre Kundennummer?]}
    variants:
      a name: {steps: [user: /senden, {user: "50", slots.name: null, replies: [utter_read_back]}]}
      a code: {steps: [user: /laden, {user: "50", slots.kunde: "50"}]}
