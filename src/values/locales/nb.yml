# Norwegian. The words are model-written. See en.yml and common.yml for what each list is for.
with_common: true
parts:
  agreeing: ja | jepp | javisst | jada
  declining: nei | neida | niks
  pleasant: (tusen | mange)? takk | vennligst | vær så snill | hei | hallo | god (morgen | dag | kveld)
  speaking: >-
    jeg | meg | min | mitt | mine | vi | oss | du | dere | er | har | vil | ville | gjerne | trenger | ønsker | kan | skal | må | heter
    | det | dette
  small: <speaking> | å | at | en | et | ei | den | her | i | på | til | fra | for | med | av | om | og | eller | nå | bare | ha
  asking: hva | hvem | hvordan | hvor | når | hvorfor | hvilken | hvilket | hvilke
  not: ikke | aldri | ingen | ingenting
  but: men
  stop: avbryt | avbryte | stopp | stoppe | kanseller | kansellere | avbestill | avbestille | annuller

or: eller
and: og
skipping: hopp over | (jeg)? vet ikke | (jeg)? har ingen
finishing: det (var | er) alt | ikke noe (mer | annet) | ha det (bra)?
polarity:
  "yes":
    - >-
      selvfølgelig | selvsagt | absolutt | helt sikkert | (veldig)? gjerne | akkurat | nettopp | klart (det)? | i orden | (det)? stemmer
      | okei
    - >-
      (det (er | høres))? (bra | fint | greit | riktig | korrekt | perfekt | sant | supert) (ut)? | jeg? (bekrefter | godtar) | bekreft
      | (jeg er)? enig | gjør det | kjør på
  with_yes: jo | da | så | det er | ikke noe problem | hvorfor ikke
  "no":
    - no | aldri | feil | usant | ellers takk | (absolutt | helst | slett | selvfølgelig) ikke | ikke (nå | ennå | riktig | greit | enig)
    - (det)? stemmer ikke | det (vil | tror) jeg ikke | jeg vil ikke | (jeg er)? uenig
  with_no: da | det er | dessverre | det går bra
  neither: ja ja
  reservation: hvis | dersom | bare | unntatt | senere | først | vent | i morgen | kanskje
  undoing: slett | slette | fjern… | sperr…
  hedging: ja så ,
text:
  no_answer: (jeg)? vet ikke | aner ikke | hjelp | vent
request:
  cancel: {says: glem det | dropp det | avslutt | slutt, beside: alt | hele}
  change_of_heart: {says: ombestemt meg | angrer | vil ikke (lenger | fortsette | likevel)}
  repeat: {says: gjenta | si det igjen | en gang til, beside: spørsmålet}
  skip: {says: hopp over, beside: spørsmålet}
  handoff: {says: menneske | ekte person | kundebehandler | kundeservice, beside: snakke | prate}
  unwanting: (vil | ønsker | trenger | skal) (jeg | vi)? (ikke | ingen)
  forbidding: ikke …
  not_forbidding: glem | mottatt | fått
  undoing: slett | slette | fjern… | slå av | skru av | sperr… | si opp | returner…
switching:
  cue: på | snakk… | bytt… | skriv… | svar
  beside: språk
  topics: språk… | oversett… | nasjonalitet
