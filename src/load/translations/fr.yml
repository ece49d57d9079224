# base.yml's responses in French, addressing the user as "vous". Model-written. de.yml explains the format.
utter_ask_continue_conversation: Avez-vous besoin d'autre chose ?
utter_ask_continue_interrupted_flow_confirmation: Souhaitez-vous reprendre la demande « {{ context.previous_flow_name }} » ?
utter_ask_csat_score:
  text: Comment s'est passé notre échange ?
  buttons: [Bien, Mal]
utter_ask_interrupted_flow_to_continue: >-
  Si vous souhaitez reprendre l'une de ces demandes, dites-moi laquelle : {{ context.interrupted_flow_options }}.
utter_ask_rephrase: >-
  Excusez-moi, je n'ai pas compris.
  {% if context.expected %}Il me faut {{ context.expected }}.{% else %}Pourriez-vous reformuler ?{% endif %}
utter_ask_still_there: Êtes-vous toujours là ?
utter_boolean_slot_rejection: Merci de répondre par oui ou par non.
utter_can_do_something_else: Que puis-je faire d'autre pour vous ?
utter_cannot_handle: Je regrette, je ne peux pas vous aider sur ce point.
utter_categorical_slot_rejection: Je regrette, « {value} » ne fait pas partie des choix possibles.
utter_clarification_no_options_rasa: Pourriez-vous m'en dire un peu plus sur ce que vous souhaitez faire ?
utter_clarification_options_rasa: "Vouliez-vous dire : {{ context.clarification_options }} ?"
utter_closing_words: Très bien. Merci de nous avoir contactés.
utter_corrected_previous_input: >-
  {% set changed = context.corrected_slots | items | rejectattr(1, "none") | list %}Très bien, c'est
  {% if changed %}modifié : {% for slot, value in changed %}{{ " et " if not loop.first }}
  {{- ("oui" if value else "non") if value is boolean else shown[slot] | default(value) }}{% endfor %}
  {%- else %}effacé{% endif %}.
utter_csat_thank_you_satisfied: Cela me fait plaisir. Merci.
utter_csat_thank_you_unsatisfied: Je le regrette. Merci de me l'avoir dit.
utter_float_slot_rejection: >-
  Je regrette, « {{ value }} »
  {% if problem == "too_long" %}comporte plus de chiffres que je ne peux en enregistrer.
  {%- elif problem == "other_currency" %}est un montant dans une autre devise.
  {%- else %}n'est pas un nombre que je peux utiliser ici. Il me faut {{ expected }}.{% endif %}
utter_flow_cancelled_rasa: >-
  Très bien, j'ai interrompu ce qui suit : {{ context.canceled_name }}.
  {%- if context.already_sent %} Cela n'annule pas ce qui a déjà été envoyé.{% endif %}
utter_flow_continue_interrupted: Revenons maintenant à la demande « {{ context.previous_flow_name }} ».
utter_free_chitchat_response: Je regrette, bavarder n'est pas mon fort.
utter_human_handoff_not_available: Je regrette, je ne peux pas vous mettre en relation avec un conseiller par ce canal.
utter_inform_code_change:
  - Je regrette, une mise à jour a eu lieu depuis le début de notre échange et je ne peux pas reprendre là où nous en étions.
  - >-
    Je regrette, une mise à jour a eu lieu depuis le début de notre échange et je dois m'arrêter ici. Cela n'annule pas
    ce qui a déjà été envoyé, merci donc de ne pas le refaire.
utter_inform_hangup: Je ne vous entends pas, je vais donc mettre fin à notre conversation. Au revoir.
utter_internal_error_rasa:
  - Excusez-moi, une erreur s'est produite de mon côté. Veuillez réessayer dans un instant.
  - >-
    Excusez-moi, une erreur s'est produite de mon côté avant que j'aie pu terminer. Cela n'annule pas ce qui a déjà été
    envoyé, merci donc de ne pas le refaire.
utter_no_knowledge_base: Je regrette, je n'ai aucun document où chercher cette information.
utter_no_relevant_answer_found: Je regrette, je n'ai pas trouvé de réponse à cette question.
utter_skip_question_answer: J'ai besoin d'une réponse à cette question pour pouvoir continuer.
utter_user_input_empty_error_rasa: Votre message était vide. Que puis-je faire pour vous ?
utter_user_input_too_long_error_rasa: >-
  Ce message est trop long pour moi. Merci de ne pas dépasser {{ context.info.max_characters }} caractères.

utter_nothing_to_cancel: Pas de problème. Aucune demande n'est en cours.
utter_flow_waits: "Terminons d'abord ceci : {first}. Nous passerons ensuite à : {next}."
utter_language_switched: Bien sûr. Comment puis-je vous aider ?
utter_kept_private: >-
  Votre message contient peut-être des informations confidentielles, je ne l'ai donc pas transmis. Pourriez-vous le
  reformuler ?
utter_question_closed: Je regrette, cela répond à une question qui n'est plus en attente.
utter_question_given_up: Je regrette, je ne peux pas continuer sans cette information, je m'arrête donc ici.
utter_no_choices: Je regrette, aucun choix n'est disponible pour le moment.
utter_read_back: >-
  {% if earlier %}Dois-je remplacer {{ earlier }} par {{ options }} ?
  {%- elif is_verbatim %}Dois-je retenir cela comme votre réponse ?
  {%- else %}Vouliez-vous dire {{ options }} ?{% endif %}
utter_value_rejection: >-
  Je regrette,
  {% if problem == "impossible" %}« {{ value }} » n'existe pas
  {%- elif problem == "too_low" %}« {{ value }} », c'est trop {{ "tôt" if type in ["date", "time"] else "peu" }}
  {%- elif problem == "too_high" %}« {{ value }} », c'est trop {{ "tard" if type in ["date", "time"] else "élevé" }}
  {%- elif problem == "not_whole" %}« {{ value }} » n'est pas un nombre entier
  {%- elif problem == "too_precise" %}« {{ value }} » comporte trop de décimales
  {%- elif problem == "too_long" %}« {{ value }} » comporte plus de chiffres que je ne peux en enregistrer
  {%- elif problem == "other_currency" %}« {{ value }} » est un montant dans une autre devise
  {%- else %}je ne peux pas utiliser « {{ value }} » ici{% endif %}.{% if expected %} Il me faut {{ expected }}.{% endif %}
# Follows "Il me faut", which needs no elision.
utter_expected: >-
  {% if type == "choice" %}{{ "un ou plusieurs" if format == "list" else "l'un" }}
  {% if choices %}de ces choix : {{ choices }}{% else %}des choix proposés{% endif %}
  {%- elif type == "bool" %}un oui ou un non
  {%- elif type == "float" %}un nombre
  {%- elif type == "integer" %}un nombre entier
  {%- elif type == "money" %}un montant en {{ currency }}
  {%- elif type == "date" %}une date{{ ", par exemple demain ou 5 mars" if not (minimum or maximum) }}
  {%- elif type == "time" %}une heure{{ ", par exemple 14:30" if not (minimum or maximum) }}
  {%- elif type == "phone" %}un numéro de téléphone complet, avec l'indicatif du pays s'il est étranger
  {%- elif type == "email" %}une adresse e-mail, par exemple nom@example.com
  {%- elif format == "uri" %}une adresse web
  {%- elif format == "date-time" %}une date et une heure, par exemple 2030-01-31T09:00:00Z
  {%- elif format %}{{ "une liste" if format == "list" else "un texte" }}{% endif %}
  {%- set at = {"date": "le", "time": "à"}[type] %}
  {%- if minimum or maximum %} (
  {%- if counted %}nombre {{ "de caractères" if counted == "characters" else "d'éléments" }} : {% endif %}
  {%- if minimum %}{{ "au plus tôt " ~ at if at else "au minimum" }} {{ minimum }}{{ " et " if maximum }}{% endif %}
  {%- if maximum %}{{ "au plus tard " ~ at if at else "au maximum" }} {{ maximum }}{% endif %}){% endif %}
utter_in_quotes: « {value} »
utter_knowledge_sources: '{{ "Source" if sources | length == 1 else "Sources" }} : {{ sources | join(", ") }}'
utter_button_yes: Oui
utter_button_no: Non
utter_button_neither: Autre chose
utter_button_skip: Passer
utter_button_keep: Conserver {value}
utter_button_done: C'est fait
utter_button_decline: Refuser
utter_too_late: Je regrette, il est trop tard pour modifier cela, car l'envoi a déjà eu lieu.
utter_outcome_unknown: >-
  J'ai envoyé la demande, mais je n'ai pas reçu de réponse et je ne sais donc pas si elle a abouti. Je ne la renverrai
  pas. Veuillez vérifier avant de réessayer.
utter_too_late_to_stop: >-
  L'opération était déjà terminée quand j'ai voulu l'arrêter, elle reste donc peut-être valable. Je l'ai signalé à notre
  équipe.
utter_undo_failed: >-
  Je regrette, je n'ai pas pu annuler une étape précédente, elle reste donc peut-être valable. Je l'ai signalé à notre
  équipe.
utter_task_lost: >-
  Je regrette, le service avec lequel je travaillais ne retrouve plus cette demande. Nous devons donc la recommencer.
utter_question_expired: Je regrette, cette question a expiré avant que j'aie pu transmettre votre réponse.
utter_tool_asks: "{server} demande : {message}"
utter_tool_asks_to_open: |-
  {server} demande : {message}
  Ce service vous invite à ouvrir cette adresse : {url}
  Ne l'ouvrez que si vous lui faites confiance, et prévenez-moi quand vous aurez terminé.
utter_tool_asks_field: "{field} ?"
utter_tool_answer_invalid: Je regrette, cela ne convient pas ici. Il me faut {expected}.
utter_tool_declined: Très bien, je ne le ferai pas.
utter_agent_asks_to_confirm: "Il me faut votre accord : {request}\nDois-je continuer ?"
utter_agent_asks_to_choose: "Que préférez-vous : {options} ?"
utter_agent_waits: Il me faut une précision pour continuer. Que souhaitez-vous faire ?
utter_agent_waits_for_sign_in: J'attends toujours votre connexion, comme indiqué plus haut. Dites-moi quand c'est fait.
