# base.yml's responses in German, addressing the user as "Sie". Model-written.
#
# Each name has its text, or a list with a text for each variation. A variation with buttons is a map of `text`
# and the buttons' titles. Conditions, payloads and whether it is Jinja all come from base.yml.
# What is filled in has no known gender or case, so it stands in quotes, in brackets or after a colon.
utter_ask_continue_conversation: Kann ich sonst noch etwas für Sie tun?
utter_ask_continue_interrupted_flow_confirmation: Möchten Sie mit „{{ context.previous_flow_name }}“ fortfahren?
utter_ask_csat_score:
  text: Wie zufrieden waren Sie heute mit mir?
  buttons: [Zufrieden, Nicht zufrieden]
utter_ask_interrupted_flow_to_continue: >-
  Möchten Sie mit einem dieser Anliegen fortfahren, und wenn ja, mit welchem: {{ context.interrupted_flow_options }}?
utter_ask_rephrase: >-
  Entschuldigung, das habe ich nicht verstanden.
  {% if context.expected %}Ich benötige {{ context.expected }}.{% else %}Könnten Sie es bitte anders formulieren?{% endif %}
utter_ask_still_there: Sind Sie noch da?
utter_boolean_slot_rejection: Bitte antworten Sie hier mit Ja oder Nein.
utter_can_do_something_else: Was kann ich sonst noch für Sie tun?
utter_cannot_handle: Dabei kann ich Ihnen leider nicht helfen.
utter_categorical_slot_rejection: „{value}“ steht leider nicht zur Auswahl.
utter_clarification_no_options_rasa: Könnten Sie mir bitte etwas genauer sagen, was Sie tun möchten?
utter_clarification_options_rasa: "Meinten Sie: {{ context.clarification_options }}?"
utter_closing_words: In Ordnung. Vielen Dank, dass Sie sich an uns gewandt haben.
utter_corrected_previous_input: >-
  {% set changed = context.corrected_slots | items | rejectattr(1, "none") | list %}In Ordnung, ich habe die Angabe
  {% if changed %}auf {% for slot, value in changed %}{{ " und " if not loop.first }}
  {{- ("Ja" if value else "Nein") if value is boolean else shown[slot] | default(value) }}{% endfor %} geändert
  {%- else %}gelöscht{% endif %}.
utter_csat_thank_you_satisfied: Das freut mich. Vielen Dank.
utter_csat_thank_you_unsatisfied: Das tut mir leid. Vielen Dank für Ihre Rückmeldung.
utter_float_slot_rejection: >-
  „{{ value }}“
  {% if problem == "too_long" %}hat leider mehr Stellen, als ich speichern kann.
  {%- elif problem == "other_currency" %}ist leider ein Betrag in einer anderen Währung.
  {%- else %}ist leider keine Zahl, die ich hier verwenden kann. Ich benötige {{ expected }}.{% endif %}
utter_flow_cancelled_rasa: >-
  In Ordnung, ich habe Folgendes abgebrochen: {{ context.canceled_name }}.
  {%- if context.already_sent %} Was bereits übermittelt wurde, wird dadurch nicht rückgängig gemacht.{% endif %}
utter_flow_continue_interrupted: Nun zurück zu „{{ context.previous_flow_name }}“.
utter_free_chitchat_response: Small Talk ist leider nicht meine Stärke.
utter_human_handoff_not_available: Leider kann ich Sie von hier aus nicht mit einem Menschen verbinden.
utter_inform_code_change:
  - Ich wurde inzwischen aktualisiert und kann daher leider nicht an der bisherigen Stelle fortfahren.
  - >-
    Ich wurde inzwischen aktualisiert und muss daher leider hier abbrechen. Was bereits übermittelt wurde, wird
    dadurch nicht rückgängig gemacht. Bitte wiederholen Sie es daher nicht.
utter_inform_hangup: Ich kann Sie nicht hören und beende daher unser Gespräch. Auf Wiederhören.
utter_internal_error_rasa:
  - Entschuldigung, bei mir ist ein Fehler aufgetreten. Bitte versuchen Sie es in Kürze noch einmal.
  - >-
    Entschuldigung, bei mir ist ein Fehler aufgetreten, bevor ich fertig war. Was bereits übermittelt wurde, wird
    dadurch nicht rückgängig gemacht. Bitte wiederholen Sie es daher nicht.
utter_no_knowledge_base: Leider habe ich keine Unterlagen, in denen ich das nachschlagen kann.
utter_no_relevant_answer_found: Darauf habe ich leider keine Antwort gefunden.
utter_skip_question_answer: Auf diese Frage benötige ich eine Antwort, bevor wir fortfahren können.
utter_user_input_empty_error_rasa: Ihre Nachricht war leer. Was kann ich für Sie tun?
utter_user_input_too_long_error_rasa: >-
  Diese Nachricht ist zu lang für mich. Bitte beschränken Sie sich auf {{ context.info.max_characters }} Zeichen.

utter_nothing_to_cancel: Kein Problem. Es ist gerade kein Vorgang offen.
utter_flow_waits: "Schließen wir zuerst dies ab: {first}. Danach geht es weiter mit: {next}."
utter_language_switched: Gern. Wie kann ich Ihnen helfen?
utter_kept_private: >-
  Ihre Nachricht könnte vertrauliche Angaben enthalten, daher habe ich sie nicht weitergegeben. Könnten Sie sie bitte
  anders formulieren?
utter_question_closed: Diese Antwort gehört leider zu einer Frage, die nicht mehr offen ist.
utter_question_given_up: Ohne diese Angabe kann ich leider nicht fortfahren, daher habe ich hier abgebrochen.
utter_no_choices: Im Moment steht leider nichts zur Auswahl.
utter_read_back: >-
  {% if earlier %}Soll ich {{ earlier }} durch {{ options }} ersetzen?
  {%- elif is_verbatim %}Soll ich das als Ihre Antwort übernehmen?
  {%- else %}Meinten Sie {{ options }}?{% endif %}
utter_value_rejection: >-
  „{{ value }}“
  {% if problem == "impossible" %}gibt es leider nicht
  {%- elif problem == "too_low" %}ist leider zu {{ "früh" if type in ["date", "time"] else "niedrig" }}
  {%- elif problem == "too_high" %}ist leider zu {{ "spät" if type in ["date", "time"] else "hoch" }}
  {%- elif problem == "not_whole" %}ist leider keine ganze Zahl
  {%- elif problem == "too_precise" %}hat leider zu viele Nachkommastellen
  {%- elif problem == "too_long" %}hat leider mehr Stellen, als ich speichern kann
  {%- elif problem == "other_currency" %}ist leider ein Betrag in einer anderen Währung
  {%- else %}kann ich hier leider nicht verwenden{% endif %}.{% if expected %} Ich benötige {{ expected }}.{% endif %}
# Follows "Ich benötige", so it is in the accusative.
utter_expected: >-
  {% if type == "choice" %}{{ "eine oder mehrere" if format == "list" else "eine" }}
  {% if choices %}dieser Angaben: {{ choices }}{% else %}der angebotenen Möglichkeiten{% endif %}
  {%- elif type == "bool" %}ein Ja oder ein Nein
  {%- elif type == "float" %}eine Zahl
  {%- elif type == "integer" %}eine ganze Zahl
  {%- elif type == "money" %}einen Betrag in {{ currency }}
  {%- elif type == "date" %}ein Datum{{ ", zum Beispiel morgen oder 5. März" if not (minimum or maximum) }}
  {%- elif type == "time" %}eine Uhrzeit{{ ", zum Beispiel 14:30" if not (minimum or maximum) }}
  {%- elif type == "phone" %}eine vollständige Telefonnummer, bei einer ausländischen mit Ländervorwahl
  {%- elif type == "email" %}eine E-Mail-Adresse, zum Beispiel name@example.com
  {%- elif format == "uri" %}eine Internetadresse
  {%- elif format == "date-time" %}ein Datum mit Uhrzeit, zum Beispiel 2030-01-31T09:00:00Z
  {%- elif format %}{{ "eine Liste" if format == "list" else "einen Text" }}{% endif %}
  {%- set is_moment = type in ["date", "time"] %}
  {%- if minimum or maximum %} (
  {%- if counted %}Anzahl der {{ "Zeichen" if counted == "characters" else "Einträge" }}: {% endif %}
  {%- if minimum %}{{ "frühestens" if is_moment else "mindestens" }} {{ minimum }}{{ " und " if maximum }}{% endif %}
  {%- if maximum %}{{ "spätestens" if is_moment else "höchstens" }} {{ maximum }}{% endif %}){% endif %}
utter_in_quotes: „{value}“
utter_knowledge_sources: '{{ "Quelle" if sources | length == 1 else "Quellen" }}: {{ sources | join(", ") }}'
utter_button_yes: Ja
utter_button_no: Nein
utter_button_neither: Etwas anderes
utter_button_skip: Überspringen
utter_button_keep: "{value} beibehalten"
utter_button_done: Erledigt
utter_button_decline: Ablehnen
utter_too_late: Das lässt sich leider nicht mehr ändern, da es bereits übermittelt wurde.
utter_outcome_unknown: >-
  Ich habe das übermittelt, aber keine Antwort erhalten. Daher weiß ich nicht, ob es ausgeführt wurde. Ich sende es
  nicht noch einmal. Bitte prüfen Sie das, bevor Sie es erneut versuchen.
utter_too_late_to_stop: >-
  Der Vorgang war bereits abgeschlossen, als ich ihn stoppen wollte, und ist daher möglicherweise weiterhin gültig. Ich
  habe das an unser Team gemeldet.
utter_undo_failed: >-
  Leider konnte ich einen früheren Schritt nicht rückgängig machen, er ist daher möglicherweise weiterhin gültig. Ich
  habe das an unser Team gemeldet.
utter_task_lost: >-
  Der Dienst, mit dem ich gearbeitet habe, findet diese Anfrage leider nicht mehr. Wir müssen daher von vorn beginnen.
utter_question_expired: Diese Frage ist leider abgelaufen, bevor ich Ihre Antwort weitergeben konnte.
utter_tool_asks: "{server} fragt: {message}"
utter_tool_asks_to_open: |-
  {server} fragt: {message}
  Sie werden gebeten, diese Adresse zu öffnen: {url}
  Öffnen Sie sie nur, wenn Sie ihr vertrauen, und sagen Sie mir Bescheid, wenn Sie fertig sind.
utter_tool_asks_field: "{field}?"
utter_tool_answer_invalid: Das kann ich hier leider nicht verwenden. Ich benötige {expected}.
utter_tool_declined: In Ordnung, ich führe das nicht aus.
utter_agent_asks_to_confirm: "Dafür brauche ich Ihre Zustimmung: {request}\nSoll ich fortfahren?"
utter_agent_asks_to_choose: "Was möchten Sie: {options}?"
utter_agent_waits: Um weiterzumachen, brauche ich noch etwas von Ihnen. Was möchten Sie tun?
utter_agent_waits_for_sign_in: Ich warte noch auf Ihre Anmeldung, wie oben beschrieben. Sagen Sie mir, wenn Sie fertig sind.
