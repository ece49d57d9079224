# base.yml's responses in Spanish, addressing the user as "usted". Model-written. de.yml explains the format.
utter_ask_continue_conversation: ¿Necesita algo más?
utter_ask_continue_interrupted_flow_confirmation: ¿Desea que volvamos a «{{ context.previous_flow_name }}»?
utter_ask_csat_score:
  text: ¿Qué le ha parecido la atención de hoy?
  buttons: [Buena, Mala]
utter_ask_interrupted_flow_to_continue: >-
  Si desea retomar alguna de estas gestiones, dígame cuál: {{ context.interrupted_flow_options }}.
utter_ask_rephrase: >-
  Disculpe, no lo he entendido.
  {% if context.expected %}Necesito {{ context.expected }}.{% else %}¿Podría decirlo de otra forma?{% endif %}
utter_ask_still_there: ¿Sigue ahí?
utter_boolean_slot_rejection: Aquí necesito un sí o un no.
utter_can_do_something_else: ¿Qué más puedo hacer por usted?
utter_cannot_handle: Lo siento, no puedo ayudarle con eso.
utter_categorical_slot_rejection: Lo siento, «{value}» no es una de las opciones.
utter_clarification_no_options_rasa: ¿Podría explicarme un poco más qué desea hacer?
utter_clarification_options_rasa: "¿Se refiere a lo siguiente: {{ context.clarification_options }}?"
utter_closing_words: De acuerdo. Gracias por ponerse en contacto con nosotros.
utter_corrected_previous_input: >-
  {% set changed = context.corrected_slots | items | rejectattr(1, "none") | list %}De acuerdo, lo he
  {% if changed %}cambiado por lo siguiente: {% for slot, value in changed %}{{ "; " if not loop.first }}
  {{- ("sí" if value else "no") if value is boolean else shown[slot] | default(value) }}{% endfor %}
  {%- else %}borrado{% endif %}.
utter_csat_thank_you_satisfied: Me alegra saberlo. Muchas gracias.
utter_csat_thank_you_unsatisfied: Lo lamento. Gracias por decírmelo.
utter_float_slot_rejection: >-
  Lo siento, «{{ value }}»
  {% if problem == "too_long" %}tiene más cifras de las que puedo guardar.
  {%- elif problem == "other_currency" %}está en otra moneda.
  {%- else %}no es un número que pueda usar aquí. Necesito {{ expected }}.{% endif %}
utter_flow_cancelled_rasa: >-
  De acuerdo, he cancelado lo siguiente: {{ context.canceled_name }}.
  {%- if context.already_sent %} Esto no anula lo que ya se ha enviado.{% endif %}
utter_flow_continue_interrupted: Volvamos ahora a «{{ context.previous_flow_name }}».
utter_free_chitchat_response: Lo siento, charlar no es mi fuerte.
utter_human_handoff_not_available: Lo siento, desde aquí no puedo ponerle en contacto con una persona.
utter_inform_code_change:
  - Lo siento, he recibido una actualización desde que empezamos y no puedo continuar donde lo dejamos.
  - >-
    Lo siento, he recibido una actualización desde que empezamos y debo detenerme aquí. Esto no anula lo que ya se ha
    enviado, así que, por favor, no lo repita.
utter_inform_hangup: No le oigo, así que voy a finalizar la conversación. Hasta pronto.
utter_internal_error_rasa:
  - Lo siento, se ha producido un error por mi parte. Por favor, inténtelo de nuevo dentro de un momento.
  - >-
    Lo siento, se ha producido un error por mi parte antes de terminar. Esto no anula lo que ya se ha enviado, así que,
    por favor, no lo repita.
utter_no_knowledge_base: Lo siento, no tengo dónde consultarlo.
utter_no_relevant_answer_found: Lo siento, no he encontrado una respuesta a eso.
utter_skip_question_answer: Necesito una respuesta a esta pregunta para poder continuar.
utter_user_input_empty_error_rasa: Su mensaje estaba vacío. ¿Qué puedo hacer por usted?
utter_user_input_too_long_error_rasa: >-
  Ese mensaje es demasiado largo para mí. Por favor, no supere los {{ context.info.max_characters }} caracteres.

utter_nothing_to_cancel: No hay problema. No hay ninguna gestión en curso.
utter_flow_waits: "Terminemos primero con esto: {first}. Después seguiremos con: {next}."
utter_language_switched: Por supuesto. ¿En qué puedo ayudarle?
utter_kept_private: Su mensaje podría contener datos privados, así que no lo he transmitido. ¿Podría decirlo de otra forma?
utter_question_closed: Lo siento, eso responde a una pregunta que ya no está pendiente.
utter_question_given_up: Lo siento, no puedo continuar sin ese dato, así que me he detenido aquí.
utter_no_choices: Lo siento, en este momento no hay ninguna opción disponible.
utter_read_back: >-
  {% if earlier %}¿Desea que cambie {{ earlier }} por {{ options }}?
  {%- elif is_verbatim %}¿Lo tomo como su respuesta?
  {%- else %}¿Quería decir {{ options }}?{% endif %}
utter_value_rejection: >-
  Lo siento,
  {% if problem == "impossible" %}«{{ value }}» no existe
  {%- elif problem == "too_low" %}«{{ value }}» es {{ "demasiado pronto" if type in ["date", "time"] else "un valor demasiado bajo" }}
  {%- elif problem == "too_high" %}«{{ value }}» es {{ "demasiado tarde" if type in ["date", "time"] else "un valor demasiado alto" }}
  {%- elif problem == "not_whole" %}«{{ value }}» no es un número entero
  {%- elif problem == "too_precise" %}«{{ value }}» tiene demasiados decimales
  {%- elif problem == "too_long" %}«{{ value }}» tiene más cifras de las que puedo guardar
  {%- elif problem == "other_currency" %}«{{ value }}» está en otra moneda
  {%- else %}no puedo usar «{{ value }}» aquí{% endif %}.{% if expected %} Necesito {{ expected }}.{% endif %}
# Follows "Necesito".
utter_expected: >-
  {% if type == "choice" %}{{ "una o varias" if format == "list" else "una" }} de
  {% if choices %}estas opciones: {{ choices }}{% else %}las opciones{% endif %}
  {%- elif type == "bool" %}un sí o un no
  {%- elif type == "float" %}un número
  {%- elif type == "integer" %}un número entero
  {%- elif type == "money" %}un importe en {{ currency }}
  {%- elif type == "date" %}una fecha{{ ", por ejemplo, mañana o 5 de marzo" if not (minimum or maximum) }}
  {%- elif type == "time" %}una hora{{ ", por ejemplo, 14:30" if not (minimum or maximum) }}
  {%- elif type == "phone" %}un número de teléfono completo, con el prefijo del país si es del extranjero
  {%- elif type == "email" %}una dirección de correo electrónico, por ejemplo, nombre@example.com
  {%- elif format == "uri" %}una dirección web
  {%- elif format == "date-time" %}una fecha con hora, por ejemplo, 2030-01-31T09:00:00Z
  {%- elif format %}{{ "una lista" if format == "list" else "un texto" }}{% endif %}
  {%- set is_moment = type in ["date", "time"] %}
  {%- if minimum or maximum %} (
  {%- if counted %}número de {{ "caracteres" if counted == "characters" else "elementos" }}: {% endif %}
  {%- if minimum %}{{ "como muy pronto:" if is_moment else "como mínimo" }} {{ minimum }}{{ "; " if maximum }}{% endif %}
  {%- if maximum %}{{ "como muy tarde:" if is_moment else "como máximo" }} {{ maximum }}{% endif %}){% endif %}
utter_in_quotes: «{value}»
utter_knowledge_sources: '{{ "Fuente" if sources | length == 1 else "Fuentes" }}: {{ sources | join(", ") }}'
utter_button_yes: Sí
utter_button_no: "No"
utter_button_neither: Otra cosa
utter_button_skip: Omitir
utter_button_keep: Mantener {value}
utter_button_done: Listo
utter_button_decline: Rechazar
utter_too_late: Lo siento, es demasiado tarde para cambiarlo, porque ya se ha enviado.
utter_outcome_unknown: >-
  Lo he enviado, pero no he recibido respuesta, así que no sé si se ha realizado. No volveré a enviarlo. Por favor,
  compruébelo antes de intentarlo de nuevo.
utter_too_late_to_stop: >-
  La operación ya se había completado cuando intenté detenerla, así que puede que siga vigente. He avisado a nuestro
  equipo.
utter_undo_failed: >-
  Lo siento, no he podido deshacer un paso anterior, así que puede que siga vigente. He avisado a nuestro equipo.
utter_task_lost: >-
  Lo siento, el servicio con el que estaba trabajando ya no encuentra esta solicitud, así que tendremos que empezar de
  nuevo.
utter_question_expired: Lo siento, esa pregunta caducó antes de que pudiera transmitir su respuesta.
utter_tool_asks: "{server} pregunta: {message}"
utter_tool_asks_to_open: |-
  {server} pregunta: {message}
  Le pide que abra esta dirección: {url}
  Ábrala solo si confía en ella y avíseme cuando haya terminado.
utter_tool_asks_field: ¿{field}?
utter_tool_answer_invalid: Lo siento, eso no sirve aquí. Necesito {expected}.
utter_tool_declined: De acuerdo, no lo haré.
utter_agent_asks_to_confirm: "Esto necesita su aprobación: {request}\n¿Sigo adelante?"
utter_agent_asks_to_choose: "¿Qué prefiere: {options}?"
utter_agent_waits: Necesito algo más para continuar. ¿Qué desea hacer?
utter_agent_waits_for_sign_in: Sigo esperando a que inicie sesión como se indica arriba. Avíseme cuando termine.
