# base.yml's responses in Portuguese, in the polite third person. Model-written. de.yml explains the format.
# It keeps to words that Brazil and Portugal share, and follows Brazil where it must choose.
utter_ask_continue_conversation: Precisa de mais alguma coisa?
utter_ask_continue_interrupted_flow_confirmation: Deseja retomar o pedido “{{ context.previous_flow_name }}”?
utter_ask_csat_score:
  text: Como avalia o atendimento de hoje?
  buttons: [Bom, Insatisfatório]
utter_ask_interrupted_flow_to_continue: >-
  Se desejar retomar algum destes pedidos, indique qual: {{ context.interrupted_flow_options }}.
utter_ask_rephrase: >-
  Desculpe, não entendi.
  {% if context.expected %}Preciso de {{ context.expected }}.{% else %}Poderia dizer de outra forma?{% endif %}
utter_ask_still_there: Ainda está aí?
utter_boolean_slot_rejection: Por favor, responda com sim ou não.
utter_can_do_something_else: Em que mais posso ajudar?
utter_cannot_handle: Lamento, mas não posso ajudar com isso.
utter_categorical_slot_rejection: Lamento, mas “{value}” não é uma das opções.
utter_clarification_no_options_rasa: Poderia explicar um pouco melhor o que deseja fazer?
utter_clarification_options_rasa: "Quis dizer: {{ context.clarification_options }}?"
utter_closing_words: Certo. Agradecemos a sua mensagem.
utter_corrected_previous_input: >-
  {% set changed = context.corrected_slots | items | rejectattr(1, "none") | list %}Certo,
  {% if changed %}alterei para {% for slot, value in changed %}{{ " e " if not loop.first }}
  {{- ("sim" if value else "não") if value is boolean else shown[slot] | default(value) }}{% endfor %}
  {%- else %}apaguei essa informação{% endif %}.
utter_csat_thank_you_satisfied: Fico feliz em saber. Agradeço a sua avaliação.
utter_csat_thank_you_unsatisfied: Lamento saber disso. Agradeço a sua avaliação.
utter_float_slot_rejection: >-
  Lamento, mas “{{ value }}”
  {% if problem == "too_long" %}tem mais dígitos do que consigo guardar.
  {%- elif problem == "other_currency" %}está em outra moeda.
  {%- else %}não é um número que eu possa usar aqui. Preciso de {{ expected }}.{% endif %}
utter_flow_cancelled_rasa: >-
  Certo, cancelei o seguinte: {{ context.canceled_name }}.
  {%- if context.already_sent %} Isso não anula o que já foi enviado.{% endif %}
utter_flow_continue_interrupted: Vamos agora voltar ao pedido “{{ context.previous_flow_name }}”.
utter_free_chitchat_response: Lamento, mas a conversa informal não é o meu forte.
utter_human_handoff_not_available: Lamento, mas por aqui não consigo transferir a conversa para uma pessoa.
utter_inform_code_change:
  - Lamento, mas recebi uma atualização desde que começamos e não posso continuar de onde estávamos.
  - >-
    Lamento, mas recebi uma atualização desde que começamos e tenho de parar aqui. Isso não anula o que já foi enviado,
    portanto peço que não repita a operação.
utter_inform_hangup: Não consigo ouvir a sua voz, por isso vou encerrar a nossa conversa. Até breve.
utter_internal_error_rasa:
  - Desculpe, ocorreu um erro do meu lado. Por favor, tente novamente daqui a pouco.
  - >-
    Desculpe, ocorreu um erro do meu lado antes que eu pudesse terminar. Isso não anula o que já foi enviado, portanto
    peço que não repita a operação.
utter_no_knowledge_base: Lamento, mas não tenho onde consultar isso.
utter_no_relevant_answer_found: Lamento, mas não encontrei uma resposta para isso.
utter_skip_question_answer: Preciso de uma resposta a esta pergunta para podermos continuar.
utter_user_input_empty_error_rasa: A sua mensagem estava vazia. Em que posso ajudar?
utter_user_input_too_long_error_rasa: >-
  Essa mensagem é longa demais para mim. Por favor, use no máximo {{ context.info.max_characters }} caracteres.

utter_nothing_to_cancel: Sem problema. Não há nenhum pedido em andamento.
utter_flow_waits: "Vamos primeiro concluir isto: {first}. Depois passamos a: {next}."
utter_language_switched: Com certeza. Em que posso ajudar?
utter_kept_private: A sua mensagem pode conter dados privados, por isso não a encaminhei. Poderia dizer de outra forma?
utter_question_closed: Lamento, mas isso responde a uma pergunta que já não está em aberto.
utter_question_given_up: Lamento, mas não posso continuar sem essa informação, por isso parei aqui.
utter_no_choices: Lamento, mas neste momento não há opções disponíveis.
utter_read_back: >-
  {% if earlier %}Devo substituir {{ earlier }} por {{ options }}?
  {%- elif is_verbatim %}Devo considerar isso como a sua resposta?
  {%- else %}Quis dizer {{ options }}?{% endif %}
utter_value_rejection: >-
  Lamento, mas
  {% if problem == "impossible" %}“{{ value }}” não existe
  {%- elif problem == "too_low" %}“{{ value }}” é {{ "cedo" if type in ["date", "time"] else "um valor baixo" }} demais
  {%- elif problem == "too_high" %}“{{ value }}” é {{ "tarde" if type in ["date", "time"] else "um valor alto" }} demais
  {%- elif problem == "not_whole" %}“{{ value }}” não é um número inteiro
  {%- elif problem == "too_precise" %}“{{ value }}” tem casas decimais a mais
  {%- elif problem == "too_long" %}“{{ value }}” tem mais dígitos do que consigo guardar
  {%- elif problem == "other_currency" %}“{{ value }}” está em outra moeda
  {%- else %}não posso usar “{{ value }}” aqui{% endif %}.{% if expected %} Preciso de {{ expected }}.{% endif %}
# Follows "Preciso de", so it never starts with a definite article.
utter_expected: >-
  {% if type == "choice" %}{{ "uma ou mais" if format == "list" else "uma" }}
  {% if choices %}destas opções: {{ choices }}{% else %}das opções{% endif %}
  {%- elif type == "bool" %}um sim ou um não
  {%- elif type == "float" %}um número
  {%- elif type == "integer" %}um número inteiro
  {%- elif type == "money" %}um valor em {{ currency }}
  {%- elif type == "date" %}uma data{{ ", por exemplo, amanhã ou 5 de março" if not (minimum or maximum) }}
  {%- elif type == "time" %}um horário{{ ", por exemplo, 14:30" if not (minimum or maximum) }}
  {%- elif type == "phone" %}um número de telefone completo, com o código do país se for estrangeiro
  {%- elif type == "email" %}um endereço de e-mail, por exemplo, nome@example.com
  {%- elif format == "uri" %}um endereço da web
  {%- elif format == "date-time" %}uma data com hora, por exemplo, 2030-01-31T09:00:00Z
  {%- elif format %}{{ "uma lista" if format == "list" else "um texto" }}{% endif %}
  {%- set is_moment = type in ["date", "time"] %}
  {%- if minimum or maximum %} (
  {%- if counted %}número de {{ "caracteres" if counted == "characters" else "itens" }}: {% endif %}
  {%- if minimum %}{{ "o mais cedo:" if is_moment else "no mínimo" }} {{ minimum }}{{ "; " if maximum }}{% endif %}
  {%- if maximum %}{{ "o mais tardar:" if is_moment else "no máximo" }} {{ maximum }}{% endif %}){% endif %}
utter_in_quotes: “{value}”
utter_knowledge_sources: '{{ "Fonte" if sources | length == 1 else "Fontes" }}: {{ sources | join(", ") }}'
utter_button_yes: Sim
utter_button_no: Não
utter_button_neither: Outra coisa
utter_button_skip: Ignorar
utter_button_keep: Manter {value}
utter_button_done: Concluído
utter_button_decline: Recusar
utter_too_late: Lamento, mas é tarde demais para alterar isso, pois já foi enviado.
utter_outcome_unknown: >-
  Enviei o pedido, mas não recebi resposta, por isso não sei se foi concluído. Não vou enviá-lo de novo. Por favor,
  verifique antes de tentar novamente.
utter_too_late_to_stop: >-
  A operação já estava concluída quando tentei interrompê-la, por isso pode continuar válida. Já avisei os nossos
  responsáveis.
utter_undo_failed: >-
  Lamento, mas não consegui desfazer uma etapa anterior, que por isso pode continuar válida. Já avisei os nossos
  responsáveis.
utter_task_lost: >-
  Lamento, mas o serviço com que eu trabalhava já não encontra este pedido, por isso teremos de começar de novo.
utter_question_expired: Lamento, mas essa pergunta expirou antes que eu pudesse encaminhar a sua resposta.
utter_tool_asks: "{server} pergunta: {message}"
utter_tool_asks_to_open: |-
  {server} pergunta: {message}
  O serviço pede que abra este endereço: {url}
  Abra-o apenas se confiar nele e avise quando terminar.
utter_tool_asks_field: "{field}?"
utter_tool_answer_invalid: Lamento, mas isso não serve aqui. Preciso de {expected}.
utter_tool_declined: Certo, não vou fazer isso.
utter_agent_asks_to_confirm: "Isto precisa da sua aprovação: {request}\nPosso continuar?"
utter_agent_asks_to_choose: "O que prefere: {options}?"
utter_agent_waits: Preciso de mais alguma informação para continuar. O que deseja fazer?
utter_agent_waits_for_sign_in: Ainda aguardo que inicie sessão, como indicado acima. Avise-me quando terminar.
