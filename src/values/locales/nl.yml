# Dutch. The words are model-written. See en.yml, common.yml and words.rs for what each list is for.
with_common: true
parts:
  agreeing: ja | jaa | jazeker | jawel | jep | jup | yep
  declining: nee | neen | neu | nope
  pleasant: >-
    alsjeblieft | alstublieft | aub | a , u , b | svp | (hartelijk | heel erg)? bedankt | dank (je | u) (wel)? | dankjewel | dankuwel
    | dankje | (hartelijk | veel)? dank | merci | hallo | hoi | hey | goedemorgen | goedemiddag | goedenavond | goedendag | eh | ehm | uhm
  we: ik | we | wij
  my: mijn | mn | ons | onze
  want: wil | willen | wilde | zou | zouden | hoef | hoeven
  speaking: >-
    ik | wij | mij | <my> | je | jij | jullie | uw | zijn | heb | hebt | heeft | hebben | kan | kun | kunt | kunnen | moet | mag | <want>
    | graag | nodig | heet | dat | dit | ook
  small: >-
    <speaking> | we | me | u | de | het | een | die | deze | er | is | ben | was | wordt | worden | laat | laten | ga | gaan | te | in | op
    | aan | voor | van | met | bij | naar | om | en | of | dan | nu | hier | even | eens | toch | gewoon | maar
  asking: wat | wie | hoe | hoeveel | waar (is | zijn | kan | vind | ligt | blijft) | waarom | wanneer | welk | welke
  not: niet | geen | nooit | niets | niks | noch
  but: maar | echter
  stop: annuleer | annuleren | stoppen | afbreken | breek …? af | ophouden | hou op | cancelen
  that: dat | het | dit | alles
  that_is: <that> (is | klinkt | lijkt me | zou) | is | klinkt | lijkt me
  very: heel | helemaal | erg | zeer | precies | echt | hartstikke
  good: goed | prima | perfect | top | super | uitstekend | geweldig | fijn | mooi | juist | correct | in orde | oké | okee | ok
  go_verb: verstuur | versturen | stuur | boek | boeken | reserveer | reserveren | betaal | betalen | bestel | bestellen | overmaken
  undo: annul… | verwijder… | wis | wissen | blokke… | opzeggen | uitzetten | uitschakelen | afzeggen | retour… | sluit… | beëindig…
  next: volgende | volgend
  past: vorige | vorig | afgelopen

telling: vandaag | morgen | zien | nog | iets | wel
or: of
and: en
endings: [s, en, e]
opening: nou | oké | goed | prima | oh | ah | hm | hmm | dus | en
grammar: >-
  waar | veel | meer | minder | tot | na | vanaf | onder | boven | over | zonder | behalve | als | per | elke | ongeveer | rond | minstens
arithmetic: half | helft | dubbel | keer | plus | min
negation: zonder | behalve
idioms: een (beetje | keer | vraag) | (wat voor | nog) een | een (tafel | reservering) voor | (dagen | weken | maanden | jaren) geleden
waiting: een (moment | momentje | ogenblik | seconde) | een minuutje
question: >-
  (is | zijn | heeft | kan | kun | kunt | kunnen | moet | mag | heb | hebben | klopt) (dat | het | dit | er | ik | we | je | u | de | mijn)
proposal: wat dacht (je | u) van | (kan | mag) ik | kunnen we
skipping: >-
  overslaan | sla over | geen | niets | niks | n , v , t | nvt | (die | dat)? heb ik niet | ik heb er geen | (ik weet het | weet ik) niet
  | geen idee | liever niet | niet nodig
lacking: (ik heb)? geen
neither: geen van (beide | beiden | deze) ,?
finishing: (dat | dit) (was | is) (het | alles) | (verder)? (niets | niks) (meer)? | doei | dag | tot ziens | fijne dag

framing:
  # "De" is left out, since many surnames start with it.
  any:
    - >-
      <we> (wil | willen | zou | zouden | neem | nemen | kies) (graag)? | doe (mij)? (maar)? | laten we zeggen | zeg | <that_is> | het zijn
      | zijn | het | een | <my> | voor (mij | ons)? | en | dan
    - <very>? <good> | komt goed uit | graag | het liefst | alleen | slechts | precies | in totaal | , -
  counted: (we | wij) (zijn | komen | hebben) | ik (heb | zoek) | er zijn | met | van | nodig | reserveren | boeken | bestellen
  date: op | de | vanaf | <we> (kan | kunnen | kom | komen)
  time: om | vanaf | stipt | <we> (kan | kunnen | kom | komen)
  contact: nummer | telefoon… | mobiel… | email… | e mail | e mailadres | mail… | adres | (bel | mail) (me | mij) op
related:
  - about: <guests_in_english> | personen | persoon | gasten | mensen | reizigers | plaatsen | kaartjes | met hoeveel
    words: >-
      personen | persoon | gasten | mensen | man | reizigers | volwassenen | plaatsen | kaartjes | tickets | (tafel | reservering) voor
      | (we | wij) zijn met | met
  - about: amount | money | payment | geld | bedrag | betaling | betalen | overmaken | overboek… | hoeveel | prijs | recipient | ontvanger
    words: geld | bedrag | betalen | betaal | overmaken | overboeken | overschrijven | sturen | stuur
  - about: name | naam | heet | wie | recipient | ontvanger
    words: naam | ik (heet | ben) | op naam van | aan | naar
  - about: <place_in_english> | stad | plaats | woonplaats | waar | waarheen | adres | bestemming | land | filiaal
    words: van | in | naar | uit | vanuit | vanaf | te | <we> (woon | wonen | ben | zijn | kom | komen | ga | gaan | vertrek)
opposites:
  - - words: check in | checkin | inchecken | aankomst… | aankomen | arrival | heenreis | ophalen
    - words: check out | checkout | uitchecken | vertrek… | departure | terug… | inleveren
  - - {words: origin | vandaan | vanwaar | vertrekplaats, leads: vanuit | vanaf | uit}
    - {words: destination | bestemming | waarheen | naartoe | heen, leads: naar}

correction:
  clear: >-
    eigenlijk | toch (maar | liever)? | liever | ik (bedoel | bedoelde) | correctie | oeps | sorry | pardon | mijn fout
    | maak (er | daar) (maar)? | (verander | wijzig) (het | dat | de | <my>)? | in plaats daarvan
  weak: nee | maar | fout
  joining: naar | in | aan | wacht
  faulting: fout | verkeerd | verkeerde | onjuist | klopt niet | wijzigen | veranderen | andere
  withdrawing: niet | in plaats van | ipv
  of_value: eigenlijk | liever | toch | ik (bedoel | bedoelde)
  of_heart: van gedachten veranderd | me bedacht
  opening: eigenlijk

polarity:
  "yes":
    - >-
      j | zeker (weten)? | natuurlijk | tuurlijk | uiteraard | absoluut | inderdaad | precies | (heel)? graag | akkoord | afgesproken
      | bevestigd | bevestigen | vooruit | oki
    - >-
      <that_is>? <very>* <good> (zo | voor mij)? | <that>? klopt (helemaal)? | (dat is)? waar | (ik ben het er)? mee eens | eens
      | ik (ga akkoord | bevestig (het | dat)?) | (je hebt | u heeft) gelijk
    - doe (maar | dat | het) (maar)? | doen | ga (je | uw) gang | ik denk (het wel | van wel)
  wanting: <go_verb> (het | maar)* | ga (door | verder) | doorgaan | dat wil ik
  having: ik heb (een | er een)? | (die | dat)? heb ik
  not_having: ik heb (er)? geen | (die | dat)? heb ik niet
  asking_if_had: heb je | (heeft | hebt) u
  with_yes: hoor | joh | nou | oh | ah | dan | nu | meteen | geen probleem | waarom niet | <that_is> | voor mij
  doing: <go_verb>
  undoing: <undo>
  object: de | het | <my> | die | maar | nu
  "no":
    - >-
      no | n | fout | onjuist | onwaar | verkeerd | negatief | nooit | geen sprake van | in geen geval | weigeren | ik weiger | oneens
      | echt niet
    - >-
      (liever | beter | absoluut | zeker | natuurlijk | helemaal | nu | nog | toch (maar)? | vandaag | doe maar) niet
      | niet (nu | echt | helemaal | doen | akkoord | meer)
    - >-
      <that_is>? niet <very>? (<good> | waar) | <that_is> (fout | onjuist | verkeerd) | <that>? klopt niet | ik? denk (het niet | van niet)
      | (ik ben het er)? niet mee eens | ik ga niet akkoord
  unwanting: (ik wil (het | dat)? | dat? wil ik) niet | (dat)? hoeft niet | niet nodig | geen (interesse | behoefte)
  objecting: nee | neen | fout | niet helemaal | <that>? klopt niet
  with_no: hoor | joh | nou | oh | ah | sorry | helaas | misschien later | laat maar | dat (was | is) (het | alles)
  neither: ja ja | jaja | waar | (ik weet het | weet ik) niet | niet zeker | geen (idee | probleem) | nee , (doe maar | ja) ,?
  reservation: als | mits | indien | zolang | alleen | behalve | tenzij | wacht | later | eerst | voordat | nadat | misschien | morgen
  hedging: nou ,? ja | ja ,? nou ,

position:
  last: laatste | onderste
  before: de | het | optie | nummer | nr ,? | keuze | \#
  after: optie | keuze
  glue: de | het | een | op | om | van | in | met | voor

text:
  closing: graag | (is | klinkt) <very>? <good>
  particles: van | de | den | der | het | ter | ten | te | op | aan | in | en | bij | la | el | von | of | the
  prepositions: aan | naar | voor | in | uit | op | met
  name_openings: van
  lead_in: van | aan | naar | voor | in | uit | vanuit | is | ben | heet | bedoel | bedoelde
  naming: is | heet | luidt
  sentence: >-
    is | we | u | als | of | iets | misschien | heel | nu | hier | hallo | bedankt | sorry | alleen | vandaag | morgen | overmaken | betalen
    | bestellen | blokkeren | bekijken | wijzigen | opzeggen
  request: >-
    laat | toon | geef | zeg | vertel | zoek | vind | zet | maak | stuur | betaal | boek | reserveer | bestel | koop | open | bel | wijzig
    | verander | blokkeer | verwijder | annuleer | controleer | help | herinner | voeg | speel
  no_answer: >-
    help | hulp | wacht | hm | hmm | huh | geen idee | (ik weet het | weet ik) niet | maakt niet uit | later | terug | menu | niets | niks
    | niemand | doei | sorry | goede vraag | een? (moment | momentje)
  abbreviations: jr | sr | dr
  in_figures: nummer | …nummer | …code | rekening | pas | wachtwoord

number:
  spelt_in: nl
  respelt: {eén: een, tweeen: tweeën, drieen: drieën}
  named: {anderhalf | anderhalve: 1.5, tweeënhalf: 2.5, drieënhalf: 3.5, zn tweeën: 2, zn drieën: 3, zn vieren: 4, zn vijven: 5, zn zessen: 6}
  usual_decimals: 2
  not_spelt: honderden | duizenden | miljoenen
  minus: min
  point: komma
  one: een
  nothing: niets | niks
  and_a_half: en een half
  fractions: {"een? half": 0.5, "een? kwart": 0.25}
  scales: {dozijn: 12, honderd: 100, k | duizend | mille: 1000, miljoen | mln: 1000000, miljard | mld: 1000000000, biljoen: 1000000000000}
  unsure_scales: {m: 1000000}
  ordinal_endings: e | de | ste

unit:
  currencies:
    euro~ | eur | , - euro: [EUR]
    dollar~: [USD, CAD, AUD]
    usd: [USD]
    pond | gbp: [GBP]
    zwitserse? frank | chf: [CHF]
    yen: [JPY]
    kronen: [SEK, NOK, DKK]
  small_change: {cent | eurocent | ct: [EUR, USD]}
  measures:
    procent: percent
    jaar | jaren: {months: 12}
    maand | maanden: {months: 1}
    week | weken: {minutes: 10080}
    dag | dagen | nacht | nachten: {minutes: 1440}
    uur | uren | uurtje: {minutes: 60}
    half (uur | uurtje) | halfuur: {minutes: 30}
    kwartier: {minutes: 15}
    minuut | minuten: {minutes: 1}
    kilogram | kilo | kg: {milligrams: 1000000}
    gram | g: {milligrams: 1000}
    kilometer | km: {millimetres: 1000000}
    meter: {millimetres: 1000}
    centimeter | cm: {millimetres: 10}
  per: per | elke | in de | /
  rates: {jaarlijks…: {months: 12}, maandelijks…: {months: 1}, wekelijks…: {minutes: 10080}}
  money: money | amount | price | geld | bedrag | prijs | betaling | inkomen | salaris | kosten | budget | huur | aanbetaling
  scaled: centen | duizenden | miljoenen
  counting: hoeveel | in
  instruction: als | tenzij | alleen | anders | nooit | altijd | moet | omrekenen | afronden

date:
  is_day_first: true
  counts_both_ends: true
  has_day_after_weekday: true
  idioms: (in de | goede | elke | s) morgen
  glue: ", | - | de | van | op"
  days_from_today:
    vandaag | vanochtend | vanmorgen | vanmiddag | vanavond: 0
    morgen | morgenochtend | morgenmiddag | morgenavond: 1
    overmorgen: 2
    gisteren | gister | gisteravond: -1
    eergisteren: -2
  weekdays: {maandag: 1, dinsdag: 2, woensdag: 3, donderdag: 4, vrijdag: 5, zaterdag: 6, zondag: 7}
  months:
    januari | jan: 1
    februari | feb: 2
    maart | mrt: 3
    april | apr: 4
    mei: 5
    juni | jun: 6
    juli | jul: 7
    augustus | aug: 8
    september | sep | sept: 9
    oktober | okt: 10
    november | nov: 11
    december | dec: 12
  holidays: {nieuwjaarsdag: [1, 1], valentijnsdag: [2, 14], kerstavond: [12, 24], eerste kerstdag: [12, 25], tweede kerstdag: [12, 26], oudejaarsdag: [12, 31]}
  which: {"deze | komende | aanstaande": 0, <next>: 1, <past>: -1}
  which_after: {aanstaande: 0}
  which_week: {deze week: 0, <next> week: 1, vorige week: -1}
  which_month: {deze maand: 0, <next> maand: 1, <past> maand: -1}
  which_year: {dit jaar: 0, <next> jaar: 1, <past> jaar: -1}
  ahead: over
  ago: geleden

time:
  named: {middernacht: 0}
  minutes: {kwart: 15}
  towards: {half: 30}
  minute_unit: minuut | minuten | min
  past: over | na
  to: voor
  before_hour: om
  hour_unit: uur | u
  on_the_hour: uur | u
  whole_from: 9
  parts_of_day:
    \'? s (ochtends | morgens) | sochtends | smorgens | in de (ochtend | morgen) | vanochtend | vanmorgen: morning
    \'? s middags | smiddags | in de (middag | namiddag) | vanmiddag: midday
    \'? s avonds | savonds | in de avond | vanavond: evening
    \'? s nachts | snachts | in de nacht | vannacht: night

request:
  endings: [ing, t]
  interjection: nee | nou | oké | eigenlijk | liever | wacht | hoor
  linking: en | dus
  asking: waar
  not_asking: waarom niet | wat dacht
  asking_whether: is | zijn | heeft | wordt
  cancel:
    says: laat (maar | het maar) (zitten)? | laat zitten | vergeet (het | dat) | afsluiten | beëindigen | kappen
    beside: alles | hele | aanvraag | ermee | hiermee
  change_of_heart:
    says: >-
      van gedachten veranderd | me bedacht | (wil | hoef | hoeft) (het | dat)? (toch niet | niet meer | niet verder | niet doorgaan)
      | geen interesse meer
    beside: bij nader inzien
  repeat:
    says: herhaal | herhalen | nog (een keer | eens) | wat (zei | zeg | zegt) (je | u) | wat was de vraag
    beside: zeg | zeggen | vraag
    alone: wat | hè | pardon | wablief
  skip:
    says: overslaan | sla …? …? over | niet (zeggen | beantwoorden) | zeg ik liever niet
    beside: vraag | stap
  handoff:
    says: mens | medewerker | (echt | echte) persoon | met (een persoon | iemand) | klantenservice
    beside: echt | echte | spreken | praten | verbind | doorverbinden | door
  forbidding: …* (niet | geen | nooit)
  # A complaint or a doubt is no refusal.
  not_forbidding: >-
    kan | kunnen | kon | lukt | werkt | doet | is | zijn | ben | was | heb | heeft | hebben | wordt | weet | vind | zie | snap | begrijp
    | kom | komt | krijg | ontvangen | gekregen | vergeet | vergeten | nog | waarom | of | als | zodat | idee | probleem
  undoing: <undo> | uit ,
  calling_off: …* (annuleren | stoppen | afbreken)
  deeds:
    (de | een | <my>) … | (wanneer | waarom | wie | hoe laat) …*: []
    openen | (open | opent) (een | de | <my>): [open]
    sluiten | (sluit) (een | de | <my>) | opheffen: [close]
    blokkeren | blokkeer | blokkeert | bevriezen | bevries: [block]
    deblokkeren | deblokkeer | deblokkeert | ontgrendelen | (de)? blokkade …? …? …? opheffen: [unblock]
    activeren | activeer | inschakelen | aanzetten: [activate]
    deactiveren | deactiveer | uitschakelen | uitzetten: [deactivate]
    verhogen | verhoog: [raise]
    verlagen | verlaag: [lower]
    toevoegen | voeg …? …? …? toe: [add]
    verwijderen | verwijder | wissen: [remove]
    boeken | boek | reserveren | reserveer | bestellen | bestel | inplannen | een? afspraak maken | maak een afspraak: [book]
    annuleren | annuleer | afzeggen | opzeggen | zeg …? …? …? (af | op): [cancel, unsubscribe]
    storten | stort: [deposit]
    opnemen: [withdraw]
    kopen | koop: [buy]
    verkopen | verkoop: [sell]
    abonneren | aanmelden | inschrijven: [subscribe]
    afmelden | uitschrijven: [unsubscribe]

naming:
  kinds: nummer | nr | code | waarde
  stating: is | luidt | naar | in
  in_english:
    wachtwoord: [password, passphrase, passcode]
    pincode: [pin]
    kaart… | pas | pasnummer | creditcard… | bankpas: [card, kaart]
    rekening | rekeningnummer: [account, iban, rekening]
    geboortedatum | verjaardag: [birth, birthday, birthdate, dob]
    adres: [address]
    inkomen | salaris: [income, salary]

switching:
  cue: in het | spreek… | spreken | praat | praten | schrijf | antwoord… | schakel… | overschakelen | verder | doorgaan | taal
  beside: weer | terug | over | liever | wijzig | verander
  topics: taal | talen | moedertaal | spreek… | vertal… | nationaliteit | keuken | eten | restaurant | cursus | vak | leren
