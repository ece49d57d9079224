# German. The words are model-written. See en.yml, common.yml and words.rs for what each list is for.
with_common: true
parts:
  agreeing: ja | jaa | jawohl | jep | jap | jo | joa | jup | jupp
  declining: nein | nee | ne | nö | nope
  pleasant: >-
    bitte (schön | sehr)? | danke (schön | sehr | dir | ihnen | vielmals)? | dankeschön | (vielen lieben? | besten | herzlichen) dank
    | merci | hallo | hi | hey | moin | servus | grüß gott | grüezi | guten (morgen | tag | abend) | äh | ähm
  the: der | die | das | den | dem | des
  a: ein | eine | einen | einem | einer | eines
  my: mein | meine | meinen | meinem | meiner | meines | unser | unsere | unseren | unserem
  we: ich | wir
  want: will | wollen | möchte | möchten | brauche | brauch | brauchen | benötige | benötigen | wünsche
  speaking: >-
    <we> | mir | mich | uns | du | dir | dich | sie | ihnen | es | <my> | dein… | ist | sind | bin | bist | habe | hab | haben | gibt | wird
    | möchte | möchten | wollen | brauche | kann | kannst | können | könnte… | soll | muss | würde | hätte | gern | gerne | heiße | auch
  small: >-
    <speaking> | <the> | <a> | <want> | dies… | er | ihr… | man | hat | war | sein | werden | würden | hätten | lass | lassen | zu | zum
    | zur | in | im | an | am | auf | für | von | vom | mit | bei | aus | nach | über | um | und | oder | dass | so | dann | da | hier | mal
    | doch | einfach | jetzt | nur
  asking: was | wer | wen | wem | wessen | wie | wieviel… | wo | woher | wohin | wofür | wann | warum | wieso | weshalb | welch…
  not: nicht | nichts | nix | nie | niemals | kein | keine | keinen | keinem | keiner | keins | weder
  but: aber | sondern | jedoch
  stop: abbrechen | abbruch | abbreche | brich …? …? ab | stopp | stoppe | stoppen | stornier… | aufhören | hör auf
  that: das | es | dies | alles | das alles
  that_is: <that> (ist | wäre | klingt | war) | ist | klingt | wäre
  very: sehr | ganz | völlig | absolut | total | wirklich | genau | alles | so | voll | vollkommen
  good: gut | super | prima | perfekt | toll | klasse | wunderbar | ausgezeichnet | bestens | richtig | korrekt | in ordnung | ok | okay
  for_me: für (mich | uns) | mir | uns
  would_like: <we>? (<want> | (hätte | hätten | würde | würden) (gern | gerne) | nehme | nehmen) (gern | gerne | nur)?
  go_verb: >-
    mach | mache | machen | senden | sende | schick | schicken | abschicken | buchen | buche | reservieren | bestellen | überweisen
    | überweise | zahlen | bezahlen | kaufen | ausführen
  undo: >-
    lösch… | entfern… | sperr… | kündig… | deaktivier… | ausschalten | abschalten | abstellen | absagen | abbestellen | beend… | zurückgeben
    | widerruf… | schließen
  next: nächste | nächsten | nächster | nächstes
  past: letzte | letzten | letzter | letztes | vergangene… | vorige…
  this: diese | diesen | dieser | dieses | diesem

telling: heute | morgen | zeig | zeige | sag | geht | schon | noch | etwas
or: oder
and: und
endings: [s, "n", e]
opening: also | na | ach | oh | gut | klar | gern | gerne | hm | hmm | und | dann
grammar: >-
  viel | viele | mehr | weniger | als | bis | vor | ab | unter | ohne | außer | wenn | pro | jede… | mindestens | höchstens | etwa
  | ungefähr
arithmetic: halb | halbe | hälfte | doppelt | mal | plus | minus
negation: ohne | außer
idioms: >-
  ein (paar | bisschen | wenig) | (was für | so | noch) <a> | tausend dank | <a> (tisch | reservierung) für
  | vor (tagen | wochen | monaten | jahren) | in (tagen | wochen | minuten)
waiting: (einen | ein | eine) (moment | augenblick | sekunde) | eine minute (, | bitte) | (gib | geben sie) mir eine minute
question: >-
  (ist | sind | hat | gibt | geht | kann | kannst | können | muss | soll | darf | hast | haben | stimmt) (das | es | ich | wir | du | sie | man | der | die | mein…)
proposal: wie (wäre es | wärs) mit | (können | könnten) wir | (kann | könnte) ich
skipping: >-
  überspringen | weiter | keine | keins | keinen | nichts | keine (angabe | ahnung) | (habe | hab) ich (nicht | keine | keins | keinen)
  | ich (habe | hab) (keine | keins | keinen) | (ich weiß | weiß ich | weiß) nicht | lieber nicht | nicht nötig | leer lassen
lacking: (ich (habe | hab))? (kein | keine | keinen)
neither: (weder noch | (keins | keines | keiner | nichts) (davon | von beiden)?) ,?
finishing: >-
  (das (wars | wärs | war es | wäre es | war alles | ist alles | wäre alles)) (für heute)? | (sonst | weiter)? nichts (weiter | mehr)?
  | tschüss | tschüs | auf wiedersehen | ciao | bis (bald | dann)

framing:
  any:
    - >-
      <would_like> | sagen wir | nehmen wir | machen wir | <that_is> | es sind | das sind | sind | <the> | <a> | <my> | für (mich | uns)?
      | und | dann
    - >-
      <very>? <good> <for_me>? | passt <for_me>? (gut)? | am (besten | liebsten) | gern | gerne | nur | genau | insgesamt | reicht | reichen
      | , -
  counted: wir (sind | werden | haben) | ich (habe | suche) | es gibt | mit | zu | sein | buchen | reservieren | bestellen
  date: am | ab | zum | <we> (kann | können | komme | kommen)
  time: um | ab | punkt | <we> (kann | können | komme | kommen)
  contact: nummer | telefon… | handy… | mobil… | email… | e mail | mail | adresse | lautet | unter | (sie erreichen | du erreichst) mich
related:
  - about: <guests_in_english> | person… | gäste | leute | plätze | reisende | teilnehmer…
    words: person | personen | leute | gäste | gast | plätze | erwachsene | tickets | karten | (tisch | reservierung) für | wir sind
  - about: amount | money | payment | betrag… | geld | summe | zahl… | überweis… | wie viel | wieviel | preis | empfänger | recipient
    words: betrag | geld | summe | überweis… | zahlen | zahle | bezahlen | senden | sende | schicken | schick | schicke
  - about: name | namen | heißen | heißt | wer | wen | wem | recipient | empfänger
    words: name | <we> (heiße | heißen | bin) | hier ist | lautet | auf den namen | an
  - about: <place_in_english> | stadt | ort | wo | wohin | woher | adresse | ziel | land | filiale
    words: in | nach | aus | von | ab | bei | <we> (wohne | wohnen | bin | sind | komme | kommen | fahre | fahren | fliege | fliegen)
opposites:
  - - words: check in | checkin | anreise… | ankunft | ankommen | arrival | hinfahrt | hinflug | abhol…
    - words: check out | checkout | abreise… | departure | rückfahrt | rückflug | rückgabe | zurück
  - - {words: origin | woher | von wo | abfahrtsort | startort, leads: von | aus}
    - {words: destination | wohin | ziel | zielort | reiseziel, leads: nach}

correction:
  clear: >-
    eigentlich | stattdessen | doch lieber | lieber | doch | ich meinte | ich meine | korrektur | ups | mein fehler | entschuldigung | sorry
    | (mach | mache | machen sie) (daraus | es | lieber) | änder… (das | es | <the> | <my> | sie <the>?)? | wie (wäre es | wärs) mit
  weak: nein | nee | aber | falsch
  joining: auf | zu | an | in | nach | warte | moment | sondern | daraus | ändern
  faulting: falsch | falsche… | stimmt nicht | nicht (richtig | korrekt) | änder… | andere…
  withdrawing: nicht | statt | anstatt
  of_value: eigentlich | stattdessen | lieber | ich meinte
  of_heart: anders überlegt | meinung geändert
  opening: eigentlich

polarity:
  "yes":
    - >-
      j | klar | na klar | alles klar | sicher | sicherlich | natürlich | selbstverständlich | gewiss | genau | absolut | unbedingt
      | definitiv | aber (ja | klar | sicher | natürlich | selbstverständlich | gern | gerne)
    - >-
      auf jeden fall? | (ich bin | bin) (mir)? sicher | genau so | okidoki | auf alle fälle | sehr? (gern | gerne) | einverstanden
      | abgemacht | bestätigt | bestätigen | wahr | von mir aus | meinetwegen | oke | oki
    - >-
      <that_is>? <very>* <good> (so | <for_me>)? | <that>? (stimmt | passt) (so | genau | <for_me>)? | das ist wahr
      | geht (klar | in ordnung)
    - <that>? hört sich <very>? gut an | <that>? sieht <very>? gut aus | so ist es | (du hast | sie haben) recht
    - >-
      <we>? (bin | sind) (damit? einverstanden | dafür | dabei) | ich? (stimme dem? zu | bestätige | akzeptiere) (das)?
      | (mach | machen sie | tu) (das | es) | machen wir (so)? | los (gehts)?
  wanting: <go_verb> (sie)? (das | es)? | weiter | fortfahren | (das | ich) (will | möchte) (ich | das | es)?
  having: ich (habe | hab) (<a> | eins)? | (habe | hab) ich
  not_having: ich (habe | hab) (kein | keine | keinen | keins) | (habe | hab) ich nicht
  asking_if_had: haben sie | hast du
  with_yes: doch | na | oh | also | dann | jetzt | sofort | und | kein problem | warum nicht | <that_is> | <for_me>
  doing: <go_verb>
  undoing: <undo>
  object: <the> | <my> | es | sie | jetzt
  "no":
    - no | n | falsch | negativ | niemals | nie | keinesfalls | auf (gar)? keinen fall | abgelehnt | ablehnen | ich lehne (das)? ab | unwahr
    - >-
      (lieber | besser | eher | bitte | doch | leider | natürlich | sicher | absolut | gar | überhaupt | jetzt | noch | heute | bloß | so | definitiv) nicht
    - >-
      nicht (jetzt | heute | wirklich | ganz | mehr) | <that_is>? gar? nicht <very>? (<good> | wahr) | <that_is> <very>? falsch
      | <that>? (stimmt | passt | geht) (so)? nicht
    - >-
      ich? (glaube | denke) (eher)? nicht | (ich bin)? (damit)? nicht einverstanden | ich? stimme (dem)? nicht zu
      | ich bin (dagegen | anderer meinung)
  unwanting: >-
    (ich (will | möchte | brauche) (das | es)? | das? (will | möchte | brauche) ich) nicht | kein (interesse | bedarf) | nicht nötig
  objecting: nein | nee | nö | falsch | nicht ganz | <that>? stimmt nicht | <that_is> falsch
  with_no: >-
    oh | ach | äh | leider | sorry | tut mir leid | entschuldigung | vielleicht später | alles gut | passt schon | das (wars | ist alles)
  neither: >-
    (danke ,?)? alles gut (,? danke)? ,? | ist gut jetzt ,? | ja ja | jaja | ja klar doch | (ich bin)? (mir)? nicht sicher | keine ahnung
    | weiß (ich)? nicht | kein problem | egal | ja und | und | nein , (mach | machen sie | ja) …*
  reservation: >-
    wenn | falls | sofern | solange | nur | außer | statt | stattdessen | warte | moment | später | erst | zuerst | vorher | nachdem
    | vielleicht | morgen
  hedging: na ,? ja | ja ,? na und | ja ,? (also | na) , | ist (ja)? gut jetzt | jetzt ist (aber)? gut

position:
  last: letzte | letzten | letzter | letztes | letzteres | unterste
  before: <the> | option | nummer | nr ,? | \#
  after: option | möglichkeit | davon
  glue: <the> | <a> | am | um | von | in | im | mit | für

text:
  has_capital_nouns: true
  closing: passt (mir)? | (wäre | ist | klingt) <very>? <good>
  particles: und | von | vom | van | der | den | dem | am | an | im | in | ob | zu | zur | auf | bei | de | la | of | the
  always_capital: sie | ihnen | name | namen | vorname | nachname | empfänger | stadt | ziel | adresse
  name_openings: von
  prepositions: an | für | in | nach | von | aus | auf | bei | mit
  lead_in: von | an | für | in | nach | aus | auf | bei | ist | bin | heiße | heißen | lautet | namen | meinte | meine
  naming: ist | lautet | heißt
  sentence: >-
    das | will | hat | war | wenn | oder | egal | vielleicht | etwas | nochmal | jetzt | hier | hallo | danke | bitte | falsch | sorry | nur
    | heute | morgen | <go_verb> | <undo> | anzeigen | ändern | stellen | prüfen
  request: >-
    zeig | zeige | zeigen | sag | sage | gib | mach | mache | stell | stelle | setz | setze | such | suche | finde | spiel | spiele | ruf
    | rufe | schick | schicke | sende | überweise | buche | bestelle | öffne | lösche | sperre | ändere | erinnere | hilf | erzähl | füge
    | bitte
  no_answer: >-
    hilfe | moment | warte | hm | hmm | hä | egal | keine ahnung | (ich weiß | weiß ich | weiß) nicht | später | zurück | menü | vielleicht
    | nichts | niemand | tschüss | entschuldigung | falsch | gute (frage | nacht) | (einen | ein) (moment | augenblick) | vergessen
  abbreviations: str | co | jr | dr
  in_figures: nummer | …nummer | …code | plz | postleitzahl | geheimzahl | konto | karte | passwort

number:
  spelt_in: de
  respelt: {fuenf: fünf, funf: fünf, zwoelf: zwölf, zwolf: zwölf, " eine ": ein, " einen ": ein, " einer ": ein, " einem ": ein}
  named: {"anderthalb | eineinhalb": 1.5, zweieinhalb: 2.5, dreieinhalb: 3.5, viereinhalb: 4.5, zu zweit: 2, zu dritt: 3, zu viert: 4, zu fünft: 5, zu sechst: 6}
  usual_decimals: 2
  not_spelt: hunderte… | tausende…
  minus: minus
  point: komma
  one: <a>
  and_a_half: und? (einhalb | ein halb | ein halbes | eine halbe)
  fractions: {"eine? halbe | ein halbes": 0.5, "eine? viertel": 0.25}
  scales:
    dutzend: 12
    hundert: 100
    k | tausend | tsd ,?: 1000
    million | millionen | mio ,?: 1000000
    milliarde | milliarden | mrd ,?: 1000000000
    billionen: 1000000000000
  # After a figure, the singular may be the English word, which is a thousand times less.
  unsure_scales: {m | mill: 1000000, billion: 1000000000000}
  ordinal_endings: te | ten | ter | tes

unit:
  currencies:
    euro~ | eur | , - (€ | euro): [EUR]
    dollar~: [USD, CAD, AUD]
    us dollar~ | usd: [USD]
    schweizer? franken | chf: [CHF]
    pfund | gbp: [GBP]
    yen: [JPY]
    kronen: [SEK, NOK, DKK, CZK]
  small_change: {cent~ | ct: [EUR, USD], rappen: [CHF]}
  measures:
    prozent: percent
    jahr | jahre | jahren: {months: 12}
    monat | monate | monaten: {months: 1}
    woche | wochen: {minutes: 10080}
    tag | tage | tagen | nacht | nächte | nächten: {minutes: 1440}
    stunde | stunden | std: {minutes: 60}
    (halbe | halben) stunde: {minutes: 30}
    viertelstunde: {minutes: 15}
    minute | minuten | min: {minutes: 1}
    kilogramm | kilo | kg: {milligrams: 1000000}
    gramm | g: {milligrams: 1000}
    kilometer | km: {millimetres: 1000000}
    meter: {millimetres: 1000}
    zentimeter | cm: {millimetres: 10}
  per: pro | im | je | jeden | jede | /
  rates: {jährlich…: {months: 12}, monatlich…: {months: 1}, wöchentlich…: {minutes: 10080}}
  money: money | amount | price | geld | betrag | summe | preis | zahlung | einkommen | gehalt | kosten | budget | miete | anzahlung
  scaled: cent | tausend | millionen
  counting: wie (viele | viel) | wieviele | wieviel | in
  instruction: wenn | falls | nur | sonst | nie | immer | muss | umrechnen | runden

date:
  is_day_first: true
  counts_both_ends: true
  has_day_after_weekday: true
  idioms: (am | guten | jeden | frühen | zum) morgen
  before_day: am | den | der | dem | zum | vom
  glue: ", | - | des | der | den | am | im"
  days_from_today:
    heute (morgen | abend | mittag | nachmittag | vormittag)? | diesen morgen: 0
    morgen: 1
    übermorgen: 2
    gestern (morgen | abend)?: -1
    vorgestern: -2
  weekdays: {montag: 1, dienstag: 2, mittwoch: 3, donnerstag: 4, freitag: 5, samstag | sonnabend: 6, sonntag: 7}
  months:
    januar | jänner | jan: 1
    februar | feb: 2
    märz | mrz: 3
    april | apr: 4
    mai: 5
    juni | jun: 6
    juli | jul: 7
    august | aug: 8
    september | sep | sept: 9
    oktober | okt: 10
    november | nov: 11
    dezember | dez: 12
  holidays: {neujahr: [1, 1], valentinstag: [2, 14], heiligabend: [12, 24], silvester: [12, 31]}
  which: {"<this> | kommende…": 0, <next>: 1, <past>: -1}
  which_week: {<this> woche: 0, (<next> | kommende…) woche: 1, übernächste… woche: 2, <past> woche: -1}
  which_month: {<this> monat~: 0, <next> monat~: 1, <past> monat~: -1}
  which_year: {<this> (jahr | jahres): 0, <next> (jahr | jahres): 1, <past> (jahr | jahres): -1}
  ahead: in
  later: ab (heute | jetzt)
  ago: her
  back: vor

time:
  named: {mittag: 12, mitternacht: 0}
  minutes: {viertel: 15}
  towards: {viertel: 15, halb: 30, dreiviertel | drei viertel: 45}
  minute_unit: minute | minuten | min
  past: nach
  to: vor
  before_hour: um
  hour_unit: uhr
  on_the_hour: uhr
  whole_from: 6
  parts_of_day:
    morgens | vormittags | früh | in der früh | (am | heute) (morgen | vormittag): morning
    mittags | (am | heute) mittag: midday
    nachmittags | (am | heute)? nachmittag: pm
    abends | (am | heute)? abend: evening
    nachts | in der nacht | heute nacht: night

request:
  endings: [ung, t]
  interjection: nein | nee | ach | also | eigentlich | lieber | warte | moment | entschuldigung
  linking: und | also
  not_asking: wie (wäre | wärs) | warum nicht
  asking_whether: ist | sind | gibt | hat | wird
  cancel:
    says: >-
      beenden | ende | schluss | halt | (vergiss | vergessen sie) (es | das) | (lass | lassen sie) (es | das) (sein | bleiben)?
      | lass (mal | gut sein) | lassen wir das | (hat sich | hat sich das) erledigt | hören sie auf | brechen sie …? …? ab
    beside: alles | ganze | ganzen | vorgang | anfrage | damit
  change_of_heart:
    says: >-
      anders überlegt | meinung geändert | (<want> | mag) (das | es)? (doch nicht | nicht mehr | nicht weitermachen | nicht fortfahren)
      | kein interesse mehr
  repeat:
    says: wiederhol… | wie bitte | noch (mal | einmal) | nochmal | was (hast du | haben sie) gesagt | (wie | was) war die frage
    beside: sag | sagen | frage | letzte | nachricht
    alone: was | hä
  skip:
    says: überspring… | nicht (sagen | beantworten | angeben)
    beside: frage | schritt | lieber
  handoff:
    says: mensch | menschen | mitarbeiter… | (echte | echten) person | kundenberater… | kundendienst | kundenservice
    beside: echten | echter | sprechen | reden | verbinde | verbinden | gib | geben
  forbidding: …* (nicht | kein | keine | keinen | niemals)
  # A complaint or a doubt is no refusal.
  not_forbidding: >-
    kann | können | konnte | geht | ging | funktioniert | klappt | ist | sind | bin | war | habe | hab | hat | haben | wurde | wird | gibt
    | weiß | finde | sehe | verstehe | komme | kommt | bekomme | bekommen | erhalten | angekommen | vergiss | vergesse | vergessen | lässt
    | noch | warum | wieso | ob | dass | damit | wenn | ahnung | problem
  undoing: <undo> | ausmachen | aus ,
  calling_off: …* (abbrechen | stornieren | stoppen) | brich
  deeds:
    (<the> | <a> | <my>) … | (wann | warum | wieso | wer) …*: []
    eröffnen | eröffne | eröffnet (<a> | <the>) | aufmachen: [open]
    schließen | schließe | schließt (<a> | <the>) | auflösen | löse …? …? …? auf: [close]
    sperren | sperre (<my> | <the> | bitte) | sperr | sperrt (<a> | <the>) | blockieren | einfrieren: [block]
    entsperren | entsperre | entsperr | entsperrt (<a> | <the>) | freischalten | (<the>)? (sperre | sperrung) …? …? aufheben: [unblock]
    aktivieren | aktiviere | einschalten | anschalten: [activate]
    deaktivieren | deaktiviere | ausschalten | abschalten: [deactivate]
    erhöhen | erhöhe | anheben | heraufsetzen: [raise]
    senken | senke | verringern | reduzieren | reduziere | herabsetzen: [lower]
    hinzufügen | hinzuzufügen | füge …? …? …? hinzu: [add]
    entfernen | entferne | löschen | lösche: [remove]
    buchen | buche | bucht | reservieren | reserviere | bestellen | bestelle | vereinbaren | vereinbare | <a>? termin (machen | ausmachen): [book]
    absagen | abzusagen | (sag | sage) …? …? …? ab | stornieren | storniere | abbestellen | kündigen | kündige: [cancel, unsubscribe]
    einzahlen | einzuzahlen: [deposit]
    abheben | abzuheben | auszahlen: [withdraw]
    kaufen | kaufe: [buy]
    verkaufen | verkaufe: [sell]
    abonnieren | abonniere | anmelden: [subscribe]
    abmelden | austragen: [unsubscribe]

naming:
  kinds: nummer | nr | code | wert | text | betrag
  stating: ist | lautet | heißt | auf | zu
  in_english:
    passwort | kennwort: [password, passphrase, passcode]
    geheimzahl | geheimnummer: [pin]
    karte | karten… | kreditkarte… | bankkarte…: [card, karte]
    konto | kontonummer: [account, iban, konto]
    geburtsdatum | geburtstag: [birth, birthday, birthdate, dob]
    adresse | anschrift: [address]
    einkommen | gehalt: [income, salary]

switching:
  cue: >-
    auf | sprech… | sprich | sprichst | rede… | schreib… | antworte… | wechsel… | wechsle | umstellen | umschalten | sprache | weiter
    | weitermachen
  beside: geht | wieder | zurück | lieber | besser | ändern | stell | ins
  topics: >-
    sprache… | muttersprache | sprechen | übersetz… | nationalität | staatsangehörigkeit | küche | essen | restaurant | kurs | fach | lernen
