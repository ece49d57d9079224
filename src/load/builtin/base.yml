# The repair patterns as they behave from Rasa 3.7, with their slots and responses. Each since_3_N.yml
# is laid over this by name, and the project goes on top. A stored version keeps its own copy of these
# files. Conversations of format 1 have none, so editing a pattern's steps ends those that wait in it.
flows:
  pattern_collect_information:
    description: Checks a slot, and asks for it until it is filled.
    steps:
      - id: start
        action: action_run_slot_rejections
      - id: validate
        action: validate_{{context.collect}}
        next:
          - if: slots.{{context.collect}} is not null
            then: END
          - else: ask
      - id: ask
        action: "{{context.utter}}"
      - id: ask_by_action
        action: "{{context.collect_action}}"
      - id: listen
        action: action_listen
        next: start

  pattern_validate_slot:
    description: Checks a value given ahead of its step, and asks again if it is refused.
    steps:
      - id: start
        action: action_run_slot_rejections
        next:
          - if: slots.{{context.validate}} is not null
            then: END
          - else: ask
      - id: ask
        action: "{{context.refill_utter}}"
      - id: ask_by_action
        action: "{{context.refill_action}}"
      - id: listen
        action: action_listen
        next: start

  pattern_correction:
    description: Changes an earlier answer and rewinds the flow to it.
    steps:
      - id: correct
        action: action_correct_flow_slot
        next:
          - if: context.is_reset_only
            then: END
          - else: acknowledge
      - id: acknowledge
        action: utter_corrected_previous_input

  pattern_too_late:
    description: Refuses a change that would rewind past an irreversible step.
    steps:
      - action: utter_too_late

  pattern_undo:
    description: Runs a step's undo that is an action.
    steps:
      - action: "{{context.undo}}"

  pattern_cancel_flow:
    description: Stops the active flow.
    steps:
      - action: action_cancel_flow
      - action: utter_flow_cancelled_rasa

  pattern_continue_interrupted:
    description: Returns to a flow that was interrupted.
    steps:
      - action: utter_flow_continue_interrupted

  pattern_completed:
    description: Runs when the last flow has ended.
    steps:
      - action: utter_can_do_something_else

  pattern_customer_satisfaction:
    description: Asks how the conversation went.
    steps:
      - id: ask
        collect: csat_score
        next:
          - if: slots.csat_score = "satisfied"
            then:
              - action: utter_csat_thank_you_satisfied
                next: END
          - else:
              - action: utter_csat_thank_you_unsatisfied
                next: END

  pattern_clarification:
    description: Asks which of several flows the user meant.
    steps:
      - id: list
        action: action_clarify_flows
        next:
          - if: context.names
            then:
              - action: utter_clarification_options_rasa
                next: END
          - else:
              - action: utter_clarification_no_options_rasa
                next: END

  pattern_cannot_handle:
    description: Answers a message that led to nothing.
    steps:
      - id: choose
        noop: true
        next:
          - if: context.reason = "cannot_handle_chitchat" or context.reason = "cannot_handle_not_supported"
            then:
              - action: utter_cannot_handle
                next: END
          - if: context.reason = "cannot_handle_no_relevant_answer"
            then:
              - action: utter_no_relevant_answer_found
                next: END
          - else:
              - action: utter_ask_rephrase
                next: END

  pattern_internal_error:
    description: Apologises for a failure, or for a message that could not be read.
    steps:
      - id: choose
        noop: true
        next:
          - if: context.error_type = "rasa_internal_error_user_input_too_long"
            then:
              - action: utter_user_input_too_long_error_rasa
                next: END
          - if: context.error_type = "rasa_internal_error_user_input_empty"
            then:
              - action: utter_user_input_empty_error_rasa
                next: END
          - else:
              - action: utter_internal_error_rasa
                next: END

  pattern_chitchat:
    description: Answers small talk.
    steps:
      - action: action_trigger_chitchat

  pattern_search:
    description: Answers a knowledge question.
    steps:
      - action: utter_no_knowledge_base

  pattern_skip_question:
    description: Explains that the open question cannot be skipped.
    steps:
      - action: utter_skip_question_answer

  pattern_human_handoff:
    description: Answers a request for a person.
    steps:
      - action: action_handoff_metric
      - action: utter_human_handoff_not_available

  pattern_repeat_bot_messages:
    description: Says the last messages again.
    steps:
      - action: action_repeat_bot_messages

  pattern_code_change:
    description: Ends flows that were edited while they were open.
    steps:
      - action: utter_inform_code_change
      - action: action_clean_stack

  pattern_session_start:
    description: Starts a new session.
    steps:
      - action: action_session_start

  pattern_restart:
    description: Forgets the conversation so far.
    steps:
      - action: action_restart

  pattern_user_silence:
    description: Prompts a user who has gone quiet.
    steps:
      - id: choose
        noop: true
        next:
          - if: slots.consecutive_silence_timeouts <= 1
            then:
              - action: action_repeat_bot_messages
                next: END
          - if: slots.consecutive_silence_timeouts = 2
            then:
              - action: utter_ask_still_there
                next: END
          - else:
              - action: utter_inform_hangup
              - action: action_hangup
                next: END

slots:
  session_started_metadata: {type: any, mappings: [{type: controlled}]}
  language: {type: text, mappings: [{type: controlled}]}
  mocked_datetime: {type: any, mappings: [{type: controlled}]}
  route_session_to_calm: {type: bool, mappings: [{type: controlled}]}
  max_clarification_options: {type: float, mappings: [{type: controlled}]}
  silence_timeout: {type: float, initial_value: 7, mappings: [{type: controlled}]}
  consecutive_silence_timeouts: {type: float, initial_value: 0, mappings: [{type: controlled}]}
  confirm_correction: {type: bool}
  continue_conversation: {type: bool}
  continue_interrupted_flow_confirmation: {type: bool}
  interrupted_flow_to_continue: {type: text}
  csat_score: {type: categorical, values: [satisfied, unsatisfied]}

# Each is also in every file of ../translations/.
responses:
  utter_ask_continue_conversation:
    - text: Is there anything else you need?
      metadata: {rephrase: true}
  utter_ask_continue_interrupted_flow_confirmation:
    - text: "Shall we go back to {{ context.previous_flow_name }}?"
      metadata: {rephrase: true, template: jinja}
  utter_ask_csat_score:
    - text: How did I do today?
      buttons:
        - {title: Well, payload: /SetSlots(csat_score=satisfied)}
        - {title: Not well, payload: /SetSlots(csat_score=unsatisfied)}
  utter_ask_interrupted_flow_to_continue:
    - text: "Which shall we go back to, if any: {{ context.interrupted_flow_options }}?"
      metadata: {rephrase: true, template: jinja}
  utter_ask_rephrase:
    - text: >-
        Sorry, I didn't follow that.
        {% if context.expected %}I need {{ context.expected }}.{% else %}Could you put it another way?{% endif %}
      metadata: {rephrase: true, template: jinja}
  utter_ask_still_there:
    - text: Are you still with me?
      metadata: {rephrase: true}
  utter_boolean_slot_rejection:
    - text: I need a yes or a no here.
      metadata: {rephrase: true}
  utter_can_do_something_else:
    - text: What else can I do for you?
      metadata: {rephrase: true}
  utter_cannot_handle:
    - text: Sorry, that isn't something I can help with.
      metadata: {rephrase: true}
  utter_categorical_slot_rejection:
    - text: Sorry, {value} isn't one of the choices.
      metadata: {rephrase: true}
  utter_clarification_no_options_rasa:
    - text: Could you tell me a little more about what you'd like to do?
      metadata: {rephrase: true}
  utter_clarification_options_rasa:
    - text: "Did you mean {{ context.clarification_options }}?"
      metadata: {rephrase: true, template: jinja}
  utter_closing_words:
    - text: All right. Thanks for getting in touch.
      metadata: {rephrase: true}
  utter_corrected_previous_input:
    - text: >-
        {% set changed = context.corrected_slots | items | rejectattr(1, "none") | list %}Okay, I've
        {% if changed %}changed that to {% for slot, value in changed %}{{ " and " if not loop.first }}
        {{- ("yes" if value else "no") if value is boolean else shown[slot] | default(value) }}{% endfor %}{% else %}cleared that{% endif %}.
      metadata: {rephrase: true, template: jinja}
  utter_csat_thank_you_satisfied:
    - text: I'm glad to hear it. Thank you.
      metadata: {rephrase: true}
  utter_csat_thank_you_unsatisfied:
    - text: I'm sorry to hear that. Thank you for telling me.
      metadata: {rephrase: true}
  utter_float_slot_rejection:
    - text: >-
        Sorry, {{ value }}
        {% if problem == "too_long" %}has more digits than I can keep.
        {%- elif problem == "other_currency" %}is in another currency.
        {%- else %}isn't a number that I can use here. I need {{ expected }}.{% endif %}
      metadata: {rephrase: true, template: jinja}
  utter_flow_cancelled_rasa:
    - text: >-
        Okay, I've stopped {{ context.canceled_name }}.
        {%- if context.already_sent %} That doesn't take back what was already sent.{% endif %}
      metadata: {rephrase: true, template: jinja}
  utter_flow_continue_interrupted:
    - text: "Now, back to {{ context.previous_flow_name }}."
      metadata: {rephrase: true, template: jinja}
  utter_free_chitchat_response:
    - text: Sorry, I'm not much good at small talk.
      metadata:
        rephrase: true
        rephrase_prompt: |
          You are a friendly assistant, and the user is making small talk. Answer their last message in
          one or two short sentences, in their language. Promise nothing and give no advice.

          {{ history }}

          The user's last message: {{ current_input }}
  utter_human_handoff_not_available:
    - text: Sorry, I can't put you through to a person from here.
      metadata: {rephrase: true}
  utter_inform_code_change:
    - text: Sorry, I've been updated since we started, so I can't carry on from where we were.
      metadata: {rephrase: true}
    - text: >-
        Sorry, I've been updated since we started, so I have to stop here. That doesn't take back what was
        already sent, so please don't repeat it.
      condition: context.already_sent
  utter_inform_hangup:
    - text: I can't hear you, so I'll end our conversation here. Goodbye.
      metadata: {rephrase: true}
  utter_internal_error_rasa:
    - text: Sorry, something went wrong on my side. Please try again in a little while.
    - text: >-
        Sorry, something went wrong on my side before I could finish. That doesn't take back what was
        already sent, so please don't repeat it.
      condition: context.already_sent
  utter_no_knowledge_base:
    - text: Sorry, I have nothing to look that up in.
      metadata: {rephrase: true}
  utter_no_relevant_answer_found:
    - text: Sorry, I couldn't find an answer to that.
      metadata: {rephrase: true}
  utter_skip_question_answer:
    - text: I do need an answer to this one before we can go on.
      metadata: {rephrase: true}
  utter_user_input_empty_error_rasa:
    - text: That message was empty. What can I do for you?
  utter_user_input_too_long_error_rasa:
    - text: "That message is too long for me. Please keep it to {{ context.info.max_characters }} characters."
      metadata: {template: jinja}

  # baton's own.
  utter_nothing_to_cancel:
    - text: No problem. There's nothing in progress.
  utter_flow_waits:
    - text: Let's finish {first} first, and then go on to {next}.
  utter_language_switched:
    - text: Of course. How can I help?
  utter_kept_private:
    - text: That may have private details in it, so I haven't passed it on. Could you put it another way?
  utter_question_closed:
    - text: Sorry, that answers a question that is no longer open.
  utter_question_given_up:
    - text: Sorry, I can't go on without that, so I've stopped here.
  utter_no_choices:
    - text: Sorry, there's nothing to choose from just now.
  utter_read_back:
    - text: >-
        {% if earlier %}Shall I change {{ earlier }} to {{ options }}?
        {%- elif is_verbatim %}Shall I take that as your answer?
        {%- else %}Did you mean {{ options }}?{% endif %}
      metadata: {template: jinja}
  utter_value_rejection:
    - text: >-
        Sorry,
        {% if problem == "impossible" %}{{ value }} doesn't exist
        {%- elif problem == "too_low" %}{{ value }} is too {{ "early" if type in ["date", "time"] else "low" }}
        {%- elif problem == "too_high" %}{{ value }} is too {{ "late" if type in ["date", "time"] else "high" }}
        {%- elif problem == "not_whole" %}{{ value }} isn't a whole number
        {%- elif problem == "too_precise" %}{{ value }} has too many decimal places
        {%- elif problem == "too_long" %}{{ value }} has more digits than I can keep
        {%- elif problem == "other_currency" %}{{ value }} is in another currency
        {%- else %}I can't use {{ value }} here{% endif %}.{% if expected %} I need {{ expected }}.{% endif %}
      metadata: {template: jinja}
  # The end of a sentence that starts "I need". A tool's form also gives `format` and `counted`.
  utter_expected:
    - text: >-
        {% if type == "choice" %}{{ "a list of " if format == "list" }}{{ choices or "one of the choices" }}
        {%- elif type == "bool" %}a yes or a no
        {%- elif type == "float" %}a number
        {%- elif type == "integer" %}a whole number
        {%- elif type == "money" %}an amount in {{ currency }}
        {%- elif type == "date" %}a date{{ ", such as tomorrow or 5 March" if not (minimum or maximum) }}
        {%- elif type == "time" %}a time{{ ", such as 2:30 pm" if not (minimum or maximum) }}
        {%- elif type == "phone" %}a whole phone number, with its country code if it is from abroad
        {%- elif type == "email" %}an email address, such as name@example.com
        {%- elif format == "uri" %}a web address
        {%- elif format == "date-time" %}a date and time such as 2030-01-31T09:00:00Z
        {%- elif format %}{{ "a list" if format == "list" else "text" }}{% endif %}
        {%- set is_moment = type in ["date", "time"] %}
        {%- if minimum and maximum %}, from {{ minimum }} to {{ maximum }}
        {%- elif minimum %}, {{ "no earlier than" if is_moment else "at least" }} {{ minimum }}
        {%- elif maximum %}, {{ "no later than" if is_moment else "at most" }} {{ maximum }}{% endif %}
        {%- if counted %} {{ "characters" if counted == "characters" else "of them" }}{% endif %}
      metadata: {template: jinja}
  # Around a user's own words, when they are read back.
  utter_in_quotes: [text: '"{value}"']
  # The line under a knowledge answer.
  utter_knowledge_sources:
    - text: '{{ "Source" if sources | length == 1 else "Sources" }}: {{ sources | join(", ") }}'
      metadata: {template: jinja}
  utter_button_yes: [text: "Yes"]
  utter_button_no: [text: "No"]
  utter_button_neither: [text: Something else]
  utter_button_skip: [text: Skip]
  utter_button_keep: [text: "Keep {value}"]
  utter_button_done: [text: Done]
  utter_button_decline: [text: Decline]
  utter_too_late:
    - text: Sorry, it's too late to change that, as it has already been sent.
  utter_outcome_unknown:
    - text: >-
        I sent that, but got no answer, so I can't tell whether it went through. I won't send it again.
        Please check before you retry.
  utter_too_late_to_stop:
    - text: That had already been completed when I tried to stop it, so it may still stand. I've flagged it for our staff.
  utter_undo_failed:
    - text: Sorry, I couldn't take back an earlier step, so it may still stand. I've flagged it for our staff.
  utter_task_lost:
    - text: Sorry, the service I was working with has lost track of this request, so we'll have to start it again.
  utter_question_expired:
    - text: Sorry, that question expired before I could pass on your answer.
  utter_tool_asks:
    - text: "{server} asks: {message}"
  utter_tool_asks_to_open:
    - text: "{server} asks: {message}\nIt wants you to open {url}\nOpen it only if you trust it, and tell me when you're done."
  utter_tool_asks_field:
    - text: "{field}?"
  utter_tool_answer_invalid:
    - text: "Sorry, that won't do here. It needs to be {expected}."
  utter_tool_declined:
    - text: Okay, I won't do that.
  utter_agent_asks_to_confirm:
    - text: "This needs your approval: {request}\nShall I go ahead?"
  utter_agent_asks_to_choose:
    - text: "Which would you like: {options}?"
  utter_agent_waits:
    - text: I need a little more from you to go on. What would you like to do?
  utter_agent_waits_for_sign_in:
    - text: I'm still waiting for you to sign in, as described above. Tell me when you're done.
