# Draft 7, because every YAML editor knows it. There, whatever stands beside a $ref is ignored, so a
# described reference is wrapped in allOf.
$schema: http://json-schema.org/draft-07/schema#
title: baton flow file
description: Flows, with the slots, responses and actions that they use.
type: [object, "null"]
additionalProperties: false
properties:
  flows:
    description: What the assistant can do, by id.
    type: [object, "null"]
    propertyNames: {pattern: '^[^\s.-][^\s.]*$'}
    patternProperties:
      ^pattern_: {$ref: "#/definitions/flow"}
    additionalProperties:
      allOf: [{$ref: "#/definitions/flow"}, {required: [description]}]
  slots:
    description: The assistant's memory, by name.
    type: [object, "null"]
    additionalProperties: {$ref: "#/definitions/slot"}
  responses:
    description: What the assistant says, by name. One of each response's variations is drawn at random.
    type: [object, "null"]
    additionalProperties: {type: array, minItems: 1, items: {$ref: "#/definitions/variation"}}
  actions:
    description: The custom actions that flows may run.
    type: [array, "null"]
    items:
      type: [string, object, "null"]
      additionalProperties: {$ref: "#/definitions/action_options"}
  intents: {description: The names that a /payload may use., type: [array, "null"]}
  entities: {description: The keys that a /payload may carry., type: [array, "null"]}
  session_config: {$ref: "#/definitions/session_config"}
  version: {description: The format's version. It changes nothing., type: [string, number]}
  nlu: &classic {description: Belongs to classic Rasa and is not run., doNotSuggest: true}
  rules: *classic
  stories: *classic
  forms: *classic
  e2e_actions: *classic
  config: *classic

definitions:
  text: {type: [string, number, boolean]}
  texts:
    type: [string, number, boolean, array, "null"]
    items: {$ref: "#/definitions/text"}

  flow:
    type: object
    required: [steps]
    additionalProperties: false
    properties:
      description: {description: Says when to start the flow. Understanding goes by it., type: [string, "null"]}
      steps: {$ref: "#/definitions/steps"}
      name: {description: What users are told the flow is called. Defaults to its id., type: string}
      examples:
        description: Messages that should start the flow.
        allOf: [{$ref: "#/definitions/texts"}]
      if:
        description: The flow can be started only while this holds. With false, only call, link and an intent start it.
        type: [string, boolean]
      nlu_trigger:
        description: Intents that start the flow.
        type: [array, "null"]
        items: {$ref: "#/definitions/trigger"}
      always_include_in_prompt: {description: Show the flow to the model whatever retrieval finds., type: boolean}
      persisted_slots: {description: Slots to keep when the flow ends., type: [array, "null"], items: {type: string}}
      run_pattern_completed: {description: Whether to offer more help afterwards., type: boolean, default: true}
      translation:
        description: The name in other languages, by language code.
        type: object
        additionalProperties: {type: object, additionalProperties: false, properties: {name: {type: string}}}

  trigger:
    type: object
    required: [intent]
    additionalProperties: false
    properties:
      intent:
        type: [string, object]
        required: [name]
        additionalProperties: false
        properties: {name: {type: string}, confidence_threshold: {type: number}}

  steps:
    description: Each step runs after the one before it, unless that one has a next.
    type: array
    minItems: 1
    items: {$ref: "#/definitions/step"}

  step:
    type: object
    additionalProperties: false
    oneOf:
      - required: [action]
      - required: [collect]
      - required: [call]
      - {required: [link], not: {required: [next]}}
      - required: [set_slots]
      - required: [noop]
    dependencies:
      ask_before_filling: [collect]
      utter: [collect]
      rejections: [collect]
      force_slot_filling: [collect]
      reset_after_flow_ends: [collect]
      silence_timeout: [collect]
      dtmf: [collect]
      mcp_server: [call]
      mapping: [mcp_server]
      on_error: &effect {anyOf: [{required: [action]}, {required: [call]}]}
      on_unknown: *effect
      irreversible: *effect
      exit_if: *effect
    properties:
      action: {description: "Sends a response, or runs a custom action, a default action or an agent.", type: string}
      collect: {description: "Asks for this slot, unless it is filled.", type: string}
      call: {description: "Runs a flow or an agent, or a tool of mcp_server, and then carries on.", type: string}
      link: {description: Ends this flow and starts that one., type: string}
      set_slots:
        description: Gives slots these values. null clears one.
        type: [array, object]
        items: {type: object}
      noop: {description: Does nothing. Use it to branch with next., type: [boolean, "null"]}
      id:
        description: A name for next to jump to.
        type: [string, number]
        not: {enum: [START, END]}
      next:
        description: "Where to go afterwards: a step's id, END, steps, or branches."
        allOf: [{$ref: "#/definitions/jump"}]
      description: {description: "On a collect step, tells the model what the slot should hold.", type: [string, "null"]}
      metadata: {description: Anything. baton does not read it.}
      on_error:
        description: Where to go if the action or call fails.
        allOf: [{$ref: "#/definitions/jump"}]
      on_unknown:
        description: Where to go if it was sent but its result was lost. Defaults to on_error.
        allOf: [{$ref: "#/definitions/jump"}]
      irreversible: {description: "Once this step has been sent, no correction rewinds past it.", type: boolean}
      exit_if:
        description: The MCP agent is done once all of these conditions hold.
        type: [string, array]
        items: {type: string}
      mcp_server: {description: The server in endpoints.yml that has the tool., type: string}
      mapping: {$ref: "#/definitions/tool_mapping"}
      ask_before_filling: {description: "Clear the slot first, so that the question is always asked.", type: boolean}
      utter: {description: The response that asks. Defaults to utter_ask_ and the slot's name., type: string}
      rejections: {$ref: "#/definitions/rejections"}
      force_slot_filling: {description: "While this question is open, obey only its answer.", type: boolean}
      reset_after_flow_ends: {description: An older way to write persisted_slots., type: boolean, doNotSuggest: true}
      silence_timeout: &voice {description: Belongs to voice channels and has no effect., doNotSuggest: true}
      dtmf: *voice

  jump:
    anyOf:
      - {$ref: "#/definitions/target"}
      - type: array
        items: {anyOf: [{$ref: "#/definitions/branch"}, {$ref: "#/definitions/else"}]}
        contains: {required: [else]}
  target:
    anyOf:
      - {type: [string, number], examples: [END]}
      - {$ref: "#/definitions/steps"}
  branch:
    type: object
    required: [if, then]
    additionalProperties: false
    properties:
      if: {description: "A condition, such as slots.age >= 18. The first that holds wins.", type: [string, boolean]}
      then: {$ref: "#/definitions/target"}
  else:
    type: object
    required: [else]
    additionalProperties: false
    properties:
      else: {$ref: "#/definitions/target"}

  rejections:
    description: Answers to refuse. The slot is cleared and asked for again.
    type: [array, "null"]
    items:
      type: object
      required: [if, utter]
      additionalProperties: false
      properties:
        if: {description: The condition under which to refuse., type: [string, boolean]}
        utter: {description: The response that says why., type: string}

  tool_mapping:
    description: Which slots go to the tool, and which are set from its result.
    type: object
    additionalProperties: false
    properties:
      input:
        type: [array, "null"]
        items:
          type: object
          required: [param, slot]
          additionalProperties: false
          properties:
            param: {description: The tool's argument., type: string}
            slot: {description: The slot that supplies it., type: string}
      output:
        type: [array, "null"]
        items:
          type: object
          required: [slot]
          anyOf: [{required: [value]}, {required: [result_key]}]
          additionalProperties: false
          properties:
            slot: {description: The slot to set., type: string}
            value:
              description: A Jinja expression without braces, such as result.structuredContent.price.
              type: [string, number, boolean]
            if: {description: A Jinja expression. The slot is set only if it is true., type: [string, boolean]}
            required: {description: Fail the step if the value is missing., type: boolean}
            result_key: {description: An older name for value., type: string, doNotSuggest: true}

  slot:
    type: object
    required: [type]
    additionalProperties: false
    properties:
      type: {enum: [text, bool, float, categorical, list, any]}
      initial_value: {description: "What it holds at first, and after a flow resets it."}
      values: {description: What a categorical slot can hold., type: [array, "null"]}
      min_value: {description: The least that a float slot accepts., type: number}
      max_value: {description: The most that a float slot accepts., type: number}
      mappings:
        description: "What may fill it. With none, understanding may."
        type: [array, "null"]
        items: {$ref: "#/definitions/slot_mapping"}
      validation:
        description: "Checks the slot whenever the user sets it, in any flow."
        type: object
        additionalProperties: false
        properties:
          rejections: {$ref: "#/definitions/rejections"}
          refill_utter: {description: The response that asks again., type: string}
      derived_from:
        description: It is cleared whenever one of these slots changes.
        type: [string, array]
        items: {type: string}
      sensitive: {description: "Masked in logs, and shared only with an agent that names it.", type: boolean}
      shared_for_coexistence: {description: Kept by action_reset_routing., type: boolean, doNotSuggest: true}
      influence_conversation: *classic

  slot_mapping:
    type: object
    required: [type]
    additionalProperties: false
    properties:
      type:
        description: "from_llm lets understanding fill it. controlled leaves it to actions, outputs, set_slots and /SetSlots."
        enum: [from_llm, controlled, custom, from_entity, from_intent, from_text, from_trigger_intent]
      conditions:
        description: Limits the mapping to some flows.
        type: [array, "null"]
        items:
          type: object
          additionalProperties: false
          properties: {active_flow: {type: [string, "null"]}, active_loop: *classic, requested_slot: *classic}
      entity: {description: "For from_entity, the key in the payload.", type: string}
      intent: {description: Applies only with these intents., type: [string, array, "null"]}
      not_intent: {description: Never applies with these intents., type: [string, array, "null"]}
      value: {description: "For from_intent, the value to store."}
      run_action_every_turn: {description: A custom action that refreshes a controlled slot on each turn., type: string}
      action: {description: An older name for run_action_every_turn., type: string, doNotSuggest: true}
      allow_nlu_correction: {description: Lets the model overwrite a value from a payload., type: boolean}
      role: *classic
      group: *classic
      coexistence_system: *classic

  variation:
    type: object
    additionalProperties: false
    properties:
      text:
        description: "{slot} is replaced by the slot's value. Quote text that starts with a brace."
        type: [string, number, boolean, "null"]
      buttons:
        type: [array, "null"]
        items:
          type: object
          properties:
            title: {$ref: "#/definitions/text"}
            payload:
              description: "The message that it sends: text, /intent or /SetSlots(name=value)."
              type: [string, number, boolean, "null"]
            translation: {description: "A title and a payload, by language code.", type: object}
      condition: {description: The variation is used only while this holds., type: [string, boolean, array]}
      channel: {description: The variation is used only on this channel., type: string}
      translation:
        description: The text in other languages, by language code.
        type: object
        additionalProperties: {$ref: "#/definitions/text"}
      metadata:
        type: [object, "null"]
        properties:
          rephrase: {description: Whether the rephraser may reword it., type: boolean}
          rephrase_prompt: {description: A Jinja prompt for rewording it., type: string}
          template: {description: "With jinja, the text is a Jinja template.", type: string, examples: [jinja]}
      image: {description: An image's URL., type: [string, "null"]}
      attachment: {description: Sent to the front end as it is.}
      custom: {description: Sent to the front end as it is.}
      elements: {description: "Cards, each with a title, a subtitle and buttons.", type: array}
      quick_replies: {description: Shown like buttons., type: array}
      id: {description: A name for the variation. baton does not read it., doNotSuggest: true}
      allow_interruptions: *voice

  action_options:
    type: [object, "null"]
    additionalProperties: false
    properties:
      repeatable: {description: It is safe to send twice., type: boolean}
      send_domain: {description: Send it the domain even under enable_selective_domain., type: boolean}

  session_config:
    type: [object, "null"]
    additionalProperties: false
    properties:
      session_expiration_time: {description: Idle minutes before a new session. 0 means never., type: number, minimum: 0, default: 60}
      carry_over_slots_to_new_session: {description: Whether a new session keeps the slots., type: boolean, default: true}
      start_session_after_expiry: {description: "If false, an idle conversation carries on where it was.", type: boolean, default: true}
