# What is said in a language other than English.
cases:
  built_in_replies_are_in_the_projects_language:
    include: [pizzeria]
    variants:
      German:
        files: {config.yml: "language: de"}
        steps:
          - model: disambiguate flows order book
            texts: ["Meinten Sie: book a table oder order a pizza?"]
            rest.0.buttons.last.title: Etwas anderes
          - model: start flow order
          - model: set slot size huge
            texts.0: „huge“ steht leider nicht zur Auswahl.
          - model: cancel flow
            texts: ["In Ordnung, ich habe Folgendes abgebrochen: order a pizza.", Was kann ich sonst noch für Sie tun?]
      a regional code:
        files: {config.yml: "language: pt_BR"}
        steps:
          - {model: start flow hours, texts.last: Em que mais posso ajudar?}
      a made-up code:
        files: {config.yml: "language: x-fr-formal"}
        steps:
          - {model: start flow hours, texts.last: Que puis-je faire d'autre pour vous ?}
      a language with no translation:
        files: {config.yml: "language: pl"}
        steps:
          - {model: start flow hours, texts.last: What else can I do for you?}

  built_in_replies_follow_the_slot_and_fall_back_to_the_projects_language:
    include: [pizzeria]
    files: {config.yml: "{language: nl, additional_languages: [en-GB, it, pl]}"}
    steps:
      - each:
          - {model: start flow hours, texts.last: Wat kan ik nog meer voor u doen?}
          - operator: {event: slot, name: language, value: en-GB}
            model: start flow hours
            texts.last: What else can I do for you?
          - operator: {event: slot, name: language, value: IT-ch}
            model: start flow hours
            texts.last: Cos'altro posso fare per Lei?
          - operator: {event: slot, name: language, value: pl}
            model: start flow hours
            texts.last: Wat kan ik nog meer voor u doen?

  a_projects_own_response_wins_in_every_language:
    include: [pizzeria]
    project: "responses: {utter_can_do_something_else: [text: Noch was?]}"
    files: {config.yml: "{language: de, additional_languages: [fr]}"}
    steps:
      - {model: start flow hours, texts.last: Noch was?}
      - {operator: {event: slot, name: language, value: fr}, model: start flow hours, texts.last: Noch was?}

  a_response_with_only_translations_adds_them_to_the_built_in_one:
    include: [pizzeria]
    project: |
      responses:
        utter_flow_cancelled_rasa:
          - translation: {pl: "Przerwano: {{ context.canceled_name }}.", de: Abgebrochen.}
    files: {config.yml: "{language: de, additional_languages: [pl, en, it]}"}
    steps:
      - model: start flow order
      - each:
          - {model: cancel flow, texts.0: Abgebrochen.}
          - {operator: {event: slot, name: language, value: pl}, model: cancel flow, texts.0: "Przerwano: order a pizza."}
          - {operator: {event: slot, name: language, value: en}, model: cancel flow, texts.0: {starts: Okay}}
          - {operator: {event: slot, name: language, value: it}, model: cancel flow, texts.0: {starts: Va bene}}

  a_projects_translations_are_found_by_the_nearest_code:
    project: |
      flows:
        pay:
          name: payment
          translation: {de: {name: Zahlung}, pt-BR: {name: pagamento}}
          description: Pay.
          steps: [collect: account]
        help: {description: Help., steps: [action: utter_help]}
      slots:
        account: {type: text, choices: [{value: s, title: Savings, translation: {de: {title: Sparkonto}}}]}
      responses:
        utter_ask_account: [{text: Which account?, translation: {de: Welches Konto?, de-CH: Weles Konto?}}]
    variants:
      regions:
        files: {config.yml: "additional_languages: [de-AT, de-CH, pt_br]"}
        steps:
          - each:
              - operator: {event: slot, name: language, value: de-AT}
                model: start flow pay
                texts: [Welches Konto?]
                rest.0.buttons.0.title: Sparkonto
              - {operator: {event: slot, name: language, value: de-CH}, model: start flow pay, texts: [Weles Konto?]}
              - operator: {event: slot, name: language, value: de-CH}
                model: disambiguate flows pay help
                rest.0.buttons.*.title: {has: Zahlung}
              - operator: {event: slot, name: language, value: pt_br}
                model: disambiguate flows pay help
                rest.0.buttons.*.title: {has: pagamento}
      the original is the nearest:
        files: {config.yml: "{language: de-LU, additional_languages: [de]}"}
        steps:
          - {model: start flow pay, texts: [Which account?]}

  a_refusal_says_what_is_needed_in_a_whole_sentence:
    include: [clinic]
    steps:
      - model: [start flow book, set slot patient Ada]
    variants:
      de:
        files: {config.yml: "language: de"}
        steps:
          - model: set slot day 2027-03-01
            texts.0: „Montag, 1. März 2027“ ist leider zu früh. Ich benötige ein Datum (frühestens Dienstag, 2. März 2027).
          - model: [start flow contact, set slot guests 9]
            texts: {has: „9“ ist leider zu hoch. Ich benötige eine ganze Zahl (mindestens 1 und höchstens 4).}
      es:
        files: {config.yml: "language: es"}
        steps:
          - model: set slot day 2027-03-01
            texts.0: {ends: "es demasiado pronto. Necesito una fecha (como muy pronto: martes, 2 de marzo de 2027)."}
          - model: [start flow contact, set slot guests 9]
            texts: {has: "Lo siento, «9» es un valor demasiado alto. Necesito un número entero (como mínimo 1; como máximo 4)."}
      fr:
        files: {config.yml: "language: fr"}
        steps:
          - model: set slot day 2027-03-01
            texts.0: {ends: "c'est trop tôt. Il me faut une date (au plus tôt le mardi 2 mars 2027)."}
          - model: [start flow contact, set slot guests 9]
            texts: {has: "Je regrette, « 9 », c'est trop élevé. Il me faut un nombre entier (au minimum 1 et au maximum 4)."}
      it:
        files: {config.yml: "language: it"}
        steps:
          - model: set slot day 2027-03-01
            texts.0: {ends: "è troppo presto. Mi occorre una data (non prima di: martedì 2 marzo 2027)."}
          - model: [start flow contact, set slot guests 9]
            texts: {has: "Mi dispiace, «9» è un valore troppo alto. Mi occorre un numero intero (almeno 1; al massimo 4)."}
      nl:
        files: {config.yml: "language: nl"}
        steps:
          - model: set slot day 2027-03-01
            texts.0: {ends: is helaas te vroeg. Ik verwacht hier een datum (op zijn vroegst dinsdag 2 maart 2027).}
          - model: [start flow contact, set slot guests 9]
            texts: {has: ‘9’ is helaas te hoog. Ik verwacht hier een geheel getal (minimaal 1 en maximaal 4).}
      pt:
        files: {config.yml: "language: pt"}
        steps:
          - model: set slot day 2027-03-01
            texts.0: {ends: "é cedo demais. Preciso de uma data (o mais cedo: terça-feira, 2 de março de 2027)."}
          - model: [start flow contact, set slot guests 9]
            texts: {has: "Lamento, mas “9” é um valor alto demais. Preciso de um número inteiro (no mínimo 1; no máximo 4)."}

  a_correction_is_acknowledged_in_the_language:
    include: [pizzeria]
    steps:
      - model: [start flow order, set slot size small]
    variants:
      de:
        files: {config.yml: "language: de"}
        steps: [{model: set slot size large, texts.0: "In Ordnung, ich habe die Angabe auf Large geändert."}]
      es:
        files: {config.yml: "language: es"}
        steps: [{model: set slot size large, texts.0: "De acuerdo, lo he cambiado por lo siguiente: Large."}]
      fr:
        files: {config.yml: "language: fr"}
        steps: [{model: set slot size large, texts.0: "Très bien, c'est modifié : Large."}]
      it:
        files: {config.yml: "language: it"}
        steps: [{model: set slot size large, texts.0: "Va bene, ho corretto così: Large."}]
      nl:
        files: {config.yml: "language: nl"}
        steps: [{model: set slot size large, texts.0: "Prima, ik heb dat gewijzigd in Large."}]
      pt:
        files: {config.yml: "language: pt"}
        steps: [{model: set slot size large, texts.0: "Certo, alterei para Large."}]

  a_user_can_only_choose_one_of_the_projects_languages:
    files: {config.yml: "{language: en, additional_languages: [de]}"}
    variants:
      the built-in slot:
        project: &chooser |
          flows:
            choose: {description: Choose a language., steps: [{collect: language, ask_before_filling: true}], persisted_slots: [language]}
          responses:
            utter_ask_language: [text: Which language?]
      a slot of the project's:
        project: *chooser
        files: {flows/own.yml: "slots: {language: {type: text}}"}
    steps:
      - {model: start flow choose, rest.0.buttons.*.title: [en, de]}
      - each:
          - {model: set slot language fr, slots.language: null, replies.last: utter_ask_language}
          - {user: /SetSlots(language=Klingon), slots.language: null, replies.last: utter_ask_language}
          - {user: /SetSlots(language=de), slots.language: de, texts.last: Was kann ich sonst noch für Sie tun?}

  a_tools_confirmation_is_put_and_read_in_the_language:
    project: |
      flows:
        pay: {description: Pay., steps: [{call: pay, mcp_server: bank, mapping: {input: [{param: sum, slot: amount}]}}]}
      slots: {amount: {type: integer, initial_value: 5}}
      responses:
        utter_sure: [{text: "Pay {sum}?", translation: {de: "{sum} bezahlen?"}}]
    files:
      config.yml: "additional_languages: [de, pl]"
      endpoints.yml: "mcp_servers: [{name: bank, url: 'http://127.0.0.1:1/', tools: {pay: {confirm: utter_sure}}}]"
    tools: {pay: {text: paid}}
    variants:
      German:
        steps:
          - operator: {event: slot, name: language, value: de}
            model: start flow pay
            rest: [{recipient_id: ada, text: 5 bezahlen?, buttons: [{title: Ja, payload: "yes"}, {title: Nein, payload: "no"}]}]
          - each:
              - {user: "yes", called: [pay]}
              - {user: ja, called: [pay]}
              - {user: "no", called: [], texts.0: "In Ordnung, ich führe das nicht aus."}
              - {user: nein, called: [], replies.0: utter_tool_declined}
              - user: vielleicht
                model: continue agent
                texts: [Bitte antworten Sie hier mit Ja oder Nein., 5 bezahlen?]
      where the word no agrees, the button still declines:
        steps:
          - {operator: {event: slot, name: language, value: pl}, model: start flow pay}
          - {user: "no", called: [], replies.0: utter_tool_declined}

  a_form_is_put_and_read_in_the_language:
    no_model: true
    project: |
      intents: [go]
      flows:
        go: {description: Book., nlu_trigger: [intent: go], steps: [{call: book, mcp_server: hotel}]}
    files:
      config.yml: "language: es"
      endpoints.yml: "mcp_servers: [{name: hotel, url: 'http://127.0.0.1:1/'}]"
    tools:
      book:
        asks: Faltan datos.
        fields:
          breakfast: {type: boolean, title: ¿Con desayuno?, default: true}
          nights: {type: integer, title: Noches, maximum: 9}
          code: {type: string, title: Código, minLength: 4}
    steps:
      - user: /go
        texts: ["hotel pregunta: Faltan datos.\n¿Con desayuno?"]
        rest.0.buttons.*.title: [Sí, "No", Mantener sí, Rechazar]
      - each:
          - {user: "yes", texts: [¿Noches?]}
          - {user: SÍ, texts: [¿Noches?]}
      - {user: "no", texts: [¿Noches?]}
      - user: "12"
        texts: ["Lo siento, eso no sirve aquí. Necesito un número entero (como máximo 9).", ¿Noches?]
      - {user: omitir, texts: [¿Código?]}
      - user: "12"
        texts.0: {ends: "Necesito un texto (número de caracteres: como mínimo 4)."}
      - tools: {book: {text: done}}
        user: rechazar
        called: [book]
        stack: []

  a_form_takes_its_buttons_titles_and_a_yes_when_they_are_typed:
    no_model: true
    project: |
      intents: [go]
      flows:
        go: {description: Book., nlu_trigger: [intent: go], steps: [{call: book, mcp_server: hotel}]}
    files:
      endpoints.yml: "mcp_servers: [{name: hotel, url: 'http://127.0.0.1:1/'}]"
    tools:
      book: {asks: "…", fields: {spa: {type: boolean}, wifi: {type: boolean}}}
    steps:
      - user: /go
    variants:
      de:
        files: {config.yml: "language: de"}
        steps:
          - each:
              - {user: überspringen, called: [], replies: [utter_tool_asks_field]}
              - {user: "ja gerne", called: [], replies: [utter_tool_asks_field]}
              - {user: ablehnen, called: [book], cancelled: []}
      es:
        files: {config.yml: "language: es"}
        steps:
          - each:
              - {user: omitir, called: [], replies: [utter_tool_asks_field]}
              - {user: "sí, claro", called: [], replies: [utter_tool_asks_field]}
              - {user: rechazar, called: [book], cancelled: []}
      fr:
        files: {config.yml: "language: fr"}
        steps:
          - each:
              - {user: passer, called: [], replies: [utter_tool_asks_field]}
              - {user: "oui merci", called: [], replies: [utter_tool_asks_field]}
              - {user: refuser, called: [book], cancelled: []}
      it:
        files: {config.yml: "language: it"}
        steps:
          - each:
              - {user: salta, called: [], replies: [utter_tool_asks_field]}
              - {user: "sì grazie", called: [], replies: [utter_tool_asks_field]}
              - {user: rifiuta, called: [book], cancelled: []}
      nl:
        files: {config.yml: "language: nl"}
        steps:
          - each:
              - {user: overslaan, called: [], replies: [utter_tool_asks_field]}
              - {user: "ja graag", called: [], replies: [utter_tool_asks_field]}
              - {user: weigeren, called: [book], cancelled: []}
      pt:
        files: {config.yml: "language: pt"}
        steps:
          - each:
              - {user: ignorar, called: [], replies: [utter_tool_asks_field]}
              - {user: "sim, por favor", called: [], replies: [utter_tool_asks_field]}
              - {user: recusar, called: [book], cancelled: []}

  a_knowledge_answer_names_its_source_in_the_language:
    project: |
      flows: {pattern_search: {steps: [action: action_trigger_search]}}
    files:
      config.yml: "language: de"
      docs/garantie.md: Die Garantie auf den Rahmen gilt zehn Jahre.
    steps:
      - user: Wie lange gilt die Garantie auf den Rahmen?
        model: provide info
        texts.0: "Die Garantie auf den Rahmen gilt zehn Jahre.\nQuelle: docs/garantie.md"

  interrupted_flows_are_given_up_by_a_no_in_the_language:
    include: [pizzeria]
    rasa_version: "3.14"
    files: {config.yml: "language: de"}
    steps:
      - model: start flow order
      - model: start flow book
      - {model: start flow hours, replies.last: utter_ask_interrupted_flow_to_continue}
      - each:
          - {model: set slot interrupted_flow_to_continue nein, cancelled: {count: 2}, stack: []}
          - {model: set slot interrupted_flow_to_continue keins, cancelled: {count: 2}, stack: []}

  an_agent_is_told_the_language:
    project: |
      flows: {ask: {description: Ask., steps: [call: adviser]}}
    files:
      config.yml: "language: it"
      config/agents/adviser.yml: "{agent: {name: adviser, description: Advises.}, connections: {mcp_servers: [name: shop]}}"
      endpoints.yml: "mcp_servers: [{name: shop, url: 'http://127.0.0.1:1/'}]"
    steps:
      - model: start flow ask
        agent_model: [{calls: task_completed, with: {message: Fatto.}}]
        sent.model.last.prompt: {has: the language whose code is `it`}
