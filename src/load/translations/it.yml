# base.yml's responses in Italian, addressing the user as "Lei". Model-written. de.yml explains the format.
utter_ask_continue_conversation: Ha bisogno di altro?
utter_ask_continue_interrupted_flow_confirmation: Desidera riprendere la richiesta «{{ context.previous_flow_name }}»?
utter_ask_csat_score:
  text: Com'è andata oggi?
  buttons: [Bene, Male]
utter_ask_interrupted_flow_to_continue: >-
  Se desidera riprendere una di queste richieste, mi dica quale: {{ context.interrupted_flow_options }}.
utter_ask_rephrase: >-
  Mi scusi, non ho capito.
  {% if context.expected %}Mi occorre {{ context.expected }}.{% else %}Potrebbe dirlo in un altro modo?{% endif %}
utter_ask_still_there: È ancora lì?
utter_boolean_slot_rejection: Qui mi occorre un sì o un no.
utter_can_do_something_else: Cos'altro posso fare per Lei?
utter_cannot_handle: Mi dispiace, in questo non posso aiutarLa.
utter_categorical_slot_rejection: Mi dispiace, «{value}» non è tra le opzioni disponibili.
utter_clarification_no_options_rasa: Potrebbe dirmi qualcosa di più su ciò che desidera fare?
utter_clarification_options_rasa: "Intendeva dire: {{ context.clarification_options }}?"
utter_closing_words: Va bene. Grazie per averci contattato.
utter_corrected_previous_input: >-
  {% set changed = context.corrected_slots | items | rejectattr(1, "none") | list %}Va bene, ho
  {% if changed %}corretto così: {% for slot, value in changed %}{{ " e " if not loop.first }}
  {{- ("sì" if value else "no") if value is boolean else shown[slot] | default(value) }}{% endfor %}
  {%- else %}cancellato il dato{% endif %}.
utter_csat_thank_you_satisfied: Mi fa piacere. La ringrazio.
utter_csat_thank_you_unsatisfied: Mi dispiace. La ringrazio per avermelo detto.
utter_float_slot_rejection: >-
  Mi dispiace, «{{ value }}»
  {% if problem == "too_long" %}ha più cifre di quante io possa memorizzarne.
  {%- elif problem == "other_currency" %}è in un'altra valuta.
  {%- else %}non è un numero che posso usare qui. Mi occorre {{ expected }}.{% endif %}
utter_flow_cancelled_rasa: >-
  Va bene, ho interrotto quanto segue: {{ context.canceled_name }}.
  {%- if context.already_sent %} Questo non annulla ciò che è già stato inviato.{% endif %}
utter_flow_continue_interrupted: Torniamo ora alla richiesta «{{ context.previous_flow_name }}».
utter_free_chitchat_response: Mi dispiace, le chiacchiere non sono il mio forte.
utter_human_handoff_not_available: Mi dispiace, da qui non posso metterLa in contatto con una persona.
utter_inform_code_change:
  - Mi dispiace, nel frattempo ho ricevuto un aggiornamento e non posso riprendere da dove eravamo rimasti.
  - >-
    Mi dispiace, nel frattempo ho ricevuto un aggiornamento e devo fermarmi qui. Questo non annulla ciò che è già stato
    inviato, quindi La prego di non ripeterlo.
utter_inform_hangup: Non La sento, quindi chiudo qui la conversazione. Arrivederci.
utter_internal_error_rasa:
  - Mi scusi, si è verificato un errore da parte mia. La prego di riprovare tra poco.
  - >-
    Mi scusi, si è verificato un errore da parte mia prima che potessi finire. Questo non annulla ciò che è già stato
    inviato, quindi La prego di non ripeterlo.
utter_no_knowledge_base: Mi dispiace, non ho documenti in cui cercarlo.
utter_no_relevant_answer_found: Mi dispiace, non ho trovato una risposta a questa domanda.
utter_skip_question_answer: Per poter continuare mi occorre una risposta a questa domanda.
utter_user_input_empty_error_rasa: Il messaggio era vuoto. Cosa posso fare per Lei?
utter_user_input_too_long_error_rasa: >-
  Il messaggio è troppo lungo per me. La prego di usare al massimo {{ context.info.max_characters }} caratteri.

utter_nothing_to_cancel: Nessun problema. Non c'è alcuna richiesta in corso.
utter_flow_waits: "Prima completiamo questo: {first}. Poi passeremo a: {next}."
utter_language_switched: Certamente. Come posso aiutarLa?
utter_kept_private: >-
  Il messaggio potrebbe contenere dati riservati, quindi non l'ho inoltrato. Potrebbe dirlo in un altro modo?
utter_question_closed: Mi dispiace, questa è la risposta a una domanda che non è più aperta.
utter_question_given_up: Mi dispiace, senza questo dato non posso continuare, quindi mi fermo qui.
utter_no_choices: Mi dispiace, al momento non ci sono opzioni disponibili.
utter_read_back: >-
  {% if earlier %}Devo sostituire {{ earlier }} con {{ options }}?
  {%- elif is_verbatim %}Devo considerarla la Sua risposta?
  {%- else %}Intendeva dire {{ options }}?{% endif %}
utter_value_rejection: >-
  Mi dispiace,
  {% if problem == "impossible" %}«{{ value }}» non esiste
  {%- elif problem == "too_low" %}«{{ value }}» è {{ "troppo presto" if type in ["date", "time"] else "un valore troppo basso" }}
  {%- elif problem == "too_high" %}«{{ value }}» è {{ "troppo tardi" if type in ["date", "time"] else "un valore troppo alto" }}
  {%- elif problem == "not_whole" %}«{{ value }}» non è un numero intero
  {%- elif problem == "too_precise" %}«{{ value }}» ha troppi decimali
  {%- elif problem == "too_long" %}«{{ value }}» ha più cifre di quante io possa memorizzarne
  {%- elif problem == "other_currency" %}«{{ value }}» è in un'altra valuta
  {%- else %}non posso usare «{{ value }}» qui{% endif %}.{% if expected %} Mi occorre {{ expected }}.{% endif %}
# Follows "Mi occorre", so it is always singular.
utter_expected: >-
  {% if type == "choice" %}{{ "una selezione tra" if format == "list" else "una tra" }}
  {% if choices %}queste opzioni: {{ choices }}{% else %}le opzioni proposte{% endif %}
  {%- elif type == "bool" %}un sì o un no
  {%- elif type == "float" %}un numero
  {%- elif type == "integer" %}un numero intero
  {%- elif type == "money" %}un importo in {{ currency }}
  {%- elif type == "date" %}una data{{ ", ad esempio domani o 5 marzo" if not (minimum or maximum) }}
  {%- elif type == "time" %}un orario{{ ", ad esempio 14:30" if not (minimum or maximum) }}
  {%- elif type == "phone" %}un numero di telefono completo, con il prefisso internazionale se è estero
  {%- elif type == "email" %}un indirizzo e-mail, ad esempio nome@example.com
  {%- elif format == "uri" %}un indirizzo web
  {%- elif format == "date-time" %}una data con l'ora, ad esempio 2030-01-31T09:00:00Z
  {%- elif format %}{{ "un elenco" if format == "list" else "un testo" }}{% endif %}
  {%- set is_moment = type in ["date", "time"] %}
  {%- if minimum or maximum %} (
  {%- if counted %}numero di {{ "caratteri" if counted == "characters" else "elementi" }}: {% endif %}
  {%- if minimum %}{{ "non prima di:" if is_moment else "almeno" }} {{ minimum }}{{ "; " if maximum }}{% endif %}
  {%- if maximum %}{{ "non oltre:" if is_moment else "al massimo" }} {{ maximum }}{% endif %}){% endif %}
utter_in_quotes: «{value}»
utter_knowledge_sources: '{{ "Fonte" if sources | length == 1 else "Fonti" }}: {{ sources | join(", ") }}'
utter_button_yes: Sì
utter_button_no: "No"
utter_button_neither: Altro
utter_button_skip: Salta
utter_button_keep: Mantieni {value}
utter_button_done: Fatto
utter_button_decline: Rifiuta
utter_too_late: Mi dispiace, è troppo tardi per modificarlo, perché è già stato inviato.
utter_outcome_unknown: >-
  Ho inviato la richiesta, ma non ho ricevuto risposta, quindi non so se sia andata a buon fine. Non la invierò di
  nuovo. La prego di verificare prima di riprovare.
utter_too_late_to_stop: >-
  L'operazione era già conclusa quando ho provato a fermarla, quindi potrebbe essere ancora valida. L'ho segnalato al
  nostro personale.
utter_undo_failed: >-
  Mi dispiace, non è stato possibile annullare un passaggio precedente, che quindi potrebbe essere ancora valido. L'ho
  segnalato al nostro personale.
utter_task_lost: >-
  Mi dispiace, il servizio con cui stavo lavorando non trova più questa richiesta, quindi dovremo ricominciare da capo.
utter_question_expired: Mi dispiace, la domanda è scaduta prima che potessi inoltrare la Sua risposta.
utter_tool_asks: "{server} chiede: {message}"
utter_tool_asks_to_open: |-
  {server} chiede: {message}
  Le chiede di aprire questo indirizzo: {url}
  Lo apra solo se lo ritiene affidabile e mi avvisi quando ha finito.
utter_tool_asks_field: "{field}?"
utter_tool_answer_invalid: Mi dispiace, qui non posso accettarlo. Mi occorre {expected}.
utter_tool_declined: Va bene, non lo farò.
utter_agent_asks_to_confirm: "Serve la sua approvazione: {request}\nProcedo?"
utter_agent_asks_to_choose: "Che cosa preferisce: {options}?"
utter_agent_waits: Mi serve qualche indicazione in più per continuare. Che cosa desidera fare?
utter_agent_waits_for_sign_in: Attendo ancora che acceda come indicato sopra. Mi avvisi quando ha finito.
