# base.yml's responses in Dutch, addressing the user as "u". Model-written. de.yml explains the format.
utter_ask_continue_conversation: Kan ik nog iets anders voor u doen?
utter_ask_continue_interrupted_flow_confirmation: Wilt u verdergaan met ‘{{ context.previous_flow_name }}’?
utter_ask_csat_score:
  text: Hoe heb ik u vandaag geholpen?
  buttons: [Goed, Niet goed]
utter_ask_interrupted_flow_to_continue: >-
  Wilt u verdergaan met een van deze verzoeken, en zo ja, met welk: {{ context.interrupted_flow_options }}?
utter_ask_rephrase: >-
  Sorry, dat heb ik niet begrepen.
  {% if context.expected %}Ik verwacht hier {{ context.expected }}.{% else %}Kunt u het anders formuleren?{% endif %}
utter_ask_still_there: Bent u er nog?
utter_boolean_slot_rejection: Wilt u hier met ja of nee antwoorden?
utter_can_do_something_else: Wat kan ik nog meer voor u doen?
utter_cannot_handle: Daar kan ik u helaas niet mee helpen.
utter_categorical_slot_rejection: ‘{value}’ is helaas niet een van de keuzes.
utter_clarification_no_options_rasa: Kunt u iets meer vertellen over wat u wilt doen?
utter_clarification_options_rasa: "Bedoelde u: {{ context.clarification_options }}?"
utter_closing_words: Prima. Bedankt dat u contact met ons hebt opgenomen.
utter_corrected_previous_input: >-
  {% set changed = context.corrected_slots | items | rejectattr(1, "none") | list %}Prima, ik heb dat
  {% if changed %}gewijzigd in {% for slot, value in changed %}{{ " en " if not loop.first }}
  {{- ("ja" if value else "nee") if value is boolean else shown[slot] | default(value) }}{% endfor %}
  {%- else %}gewist{% endif %}.
utter_csat_thank_you_satisfied: Fijn om te horen. Dank u wel.
utter_csat_thank_you_unsatisfied: Dat spijt me. Bedankt dat u het laat weten.
utter_float_slot_rejection: >-
  ‘{{ value }}’
  {% if problem == "too_long" %}heeft helaas meer cijfers dan ik kan opslaan.
  {%- elif problem == "other_currency" %}is helaas een bedrag in een andere valuta.
  {%- else %}is helaas geen getal dat ik kan gebruiken. Ik verwacht hier {{ expected }}.{% endif %}
utter_flow_cancelled_rasa: >-
  Prima, ik heb het volgende stopgezet: {{ context.canceled_name }}.
  {%- if context.already_sent %} Wat al is verstuurd, wordt daarmee niet teruggedraaid.{% endif %}
utter_flow_continue_interrupted: Dan nu terug naar ‘{{ context.previous_flow_name }}’.
utter_free_chitchat_response: Ik ben helaas niet zo goed in een praatje maken.
utter_human_handoff_not_available: Ik kan u van hieruit helaas niet doorverbinden met een medewerker.
utter_inform_code_change:
  - Ik ben intussen bijgewerkt en kan daarom helaas niet verdergaan waar we gebleven waren.
  - >-
    Ik ben intussen bijgewerkt en moet daarom helaas hier stoppen. Wat al is verstuurd, wordt daarmee niet
    teruggedraaid. Doet u het dus alstublieft niet opnieuw.
utter_inform_hangup: Ik kan u niet horen en beëindig daarom ons gesprek. Tot ziens.
utter_internal_error_rasa:
  - Sorry, er is aan mijn kant iets misgegaan. Probeert u het straks nog eens.
  - >-
    Sorry, er is aan mijn kant iets misgegaan voordat ik klaar was. Wat al is verstuurd, wordt daarmee niet
    teruggedraaid. Doet u het dus alstublieft niet opnieuw.
utter_no_knowledge_base: Ik heb helaas geen documenten waarin ik dat kan opzoeken.
utter_no_relevant_answer_found: Daar heb ik helaas geen antwoord op kunnen vinden.
utter_skip_question_answer: Op deze vraag heb ik een antwoord nodig voordat we verder kunnen.
utter_user_input_empty_error_rasa: Uw bericht was leeg. Wat kan ik voor u doen?
utter_user_input_too_long_error_rasa: >-
  Dat bericht is te lang voor mij. Gebruikt u alstublieft hoogstens {{ context.info.max_characters }} tekens.

utter_nothing_to_cancel: Geen probleem. Er loopt op dit moment niets.
utter_flow_waits: "Laten we eerst dit afronden: {first}. Daarna gaan we verder met: {next}."
utter_language_switched: Natuurlijk. Waarmee kan ik u helpen?
utter_kept_private: >-
  Uw bericht bevat mogelijk vertrouwelijke gegevens, dus ik heb het niet doorgegeven. Kunt u het anders formuleren?
utter_question_closed: Dat is helaas een antwoord op een vraag die niet meer openstaat.
utter_question_given_up: Zonder dat gegeven kan ik helaas niet verder, dus ik ben hier gestopt.
utter_no_choices: Er is op dit moment helaas niets om uit te kiezen.
utter_read_back: >-
  {% if earlier %}Zal ik {{ earlier }} wijzigen in {{ options }}?
  {%- elif is_verbatim %}Zal ik dat als uw antwoord noteren?
  {%- else %}Bedoelde u {{ options }}?{% endif %}
utter_value_rejection: >-
  ‘{{ value }}’
  {% if problem == "impossible" %}bestaat helaas niet
  {%- elif problem == "too_low" %}is helaas te {{ "vroeg" if type in ["date", "time"] else "laag" }}
  {%- elif problem == "too_high" %}is helaas te {{ "laat" if type in ["date", "time"] else "hoog" }}
  {%- elif problem == "not_whole" %}is helaas geen geheel getal
  {%- elif problem == "too_precise" %}heeft helaas te veel decimalen
  {%- elif problem == "too_long" %}heeft helaas meer cijfers dan ik kan opslaan
  {%- elif problem == "other_currency" %}is helaas een bedrag in een andere valuta
  {%- else %}kan ik helaas niet gebruiken{% endif %}.{% if expected %} Ik verwacht hier {{ expected }}.{% endif %}
# Follows "Ik verwacht hier", which leaves no verb for the end.
utter_expected: >-
  {% if type == "choice" %}{{ "een of meer" if format == "list" else "een" }} van
  {% if choices %}deze keuzes: {{ choices }}{% else %}de keuzes{% endif %}
  {%- elif type == "bool" %}een ja of een nee
  {%- elif type == "float" %}een getal
  {%- elif type == "integer" %}een geheel getal
  {%- elif type == "money" %}een bedrag in {{ currency }}
  {%- elif type == "date" %}een datum{{ ", bijvoorbeeld morgen of 5 maart" if not (minimum or maximum) }}
  {%- elif type == "time" %}een tijdstip{{ ", bijvoorbeeld 14:30" if not (minimum or maximum) }}
  {%- elif type == "phone" %}een volledig telefoonnummer, met landcode als het een buitenlands nummer is
  {%- elif type == "email" %}een e-mailadres, bijvoorbeeld naam@example.com
  {%- elif format == "uri" %}een webadres
  {%- elif format == "date-time" %}een datum met tijd, bijvoorbeeld 2030-01-31T09:00:00Z
  {%- elif format %}{{ "een lijst" if format == "list" else "een tekst" }}{% endif %}
  {%- set is_moment = type in ["date", "time"] %}
  {%- if minimum or maximum %} (
  {%- if counted %}aantal {{ "tekens" if counted == "characters" else "onderdelen" }}: {% endif %}
  {%- if minimum %}{{ "op zijn vroegst" if is_moment else "minimaal" }} {{ minimum }}{{ " en " if maximum }}{% endif %}
  {%- if maximum %}{{ "uiterlijk" if is_moment else "maximaal" }} {{ maximum }}{% endif %}){% endif %}
utter_in_quotes: ‘{value}’
utter_knowledge_sources: '{{ "Bron" if sources | length == 1 else "Bronnen" }}: {{ sources | join(", ") }}'
utter_button_yes: Ja
utter_button_no: Nee
utter_button_neither: Iets anders
utter_button_skip: Overslaan
utter_button_keep: "{value} behouden"
utter_button_done: Klaar
utter_button_decline: Weigeren
utter_too_late: Dat kan helaas niet meer worden gewijzigd, omdat het al is verstuurd.
utter_outcome_unknown: >-
  Ik heb het verstuurd, maar geen antwoord gekregen, dus ik weet niet of het is gelukt. Ik verstuur het niet nog een
  keer. Controleert u het alstublieft voordat u het opnieuw probeert.
utter_too_late_to_stop: >-
  Dat was al afgerond toen ik het probeerde te stoppen, dus het is mogelijk nog van kracht. Ik heb het aan onze
  medewerkers gemeld.
utter_undo_failed: >-
  Ik kon een eerdere stap helaas niet terugdraaien, dus die is mogelijk nog van kracht. Ik heb het aan onze medewerkers
  gemeld.
utter_task_lost: De dienst waarmee ik werkte, kan dit verzoek helaas niet meer vinden. We moeten dus opnieuw beginnen.
utter_question_expired: Die vraag is helaas verlopen voordat ik uw antwoord kon doorgeven.
utter_tool_asks: "{server} vraagt: {message}"
utter_tool_asks_to_open: |-
  {server} vraagt: {message}
  U wordt gevraagd dit adres te openen: {url}
  Open het alleen als u het vertrouwt, en laat het me weten als u klaar bent.
utter_tool_asks_field: "{field}?"
utter_tool_answer_invalid: Dat kan ik helaas niet gebruiken. Ik verwacht hier {expected}.
utter_tool_declined: Prima, dan doe ik dat niet.
utter_agent_asks_to_confirm: "Hiervoor is uw goedkeuring nodig: {request}\nZal ik doorgaan?"
utter_agent_asks_to_choose: "Wat wilt u: {options}?"
utter_agent_waits: Ik heb nog iets van u nodig om verder te gaan. Wat wilt u doen?
utter_agent_waits_for_sign_in: Ik wacht nog tot u inlogt, zoals hierboven beschreven. Laat het me weten als u klaar bent.
