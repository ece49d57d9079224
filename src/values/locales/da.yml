# Danish. The words are model-written. See en.yml and common.yml for what each list is for.
with_common: true
parts:
  agreeing: ja | jep | jeps | javel
  declining: nej | næ | niks
  pleasant: (mange | tusind)? tak | venligst | hej | goddag | godmorgen | godaften
  speaking: >-
    jeg | mig | min | mit | mine | vi | os | du | er | har | vil | ville | gerne | behøver | brug | kan | skal | må | hedder | det | dette
  small: <speaking> | at | en | et | den | her | i | på | til | fra | for | med | af | om | og | eller | nu | bare | lige | have
  asking: hvad | hvem | hvordan | hvor | hvornår | hvorfor | hvilken | hvilket | hvilke
  not: ikke | aldrig | ingen | intet
  but: men
  stop: annuller | annullér | annullere | afbryd | afbryde | stoppe | afbestil | afbestille | fortryd

or: eller
and: og
skipping: spring over | (det)? ved (jeg)? ikke | (jeg)? har ingen
finishing: det (var | er) (alt | det hele) | ikke (mere | andet) | farvel
polarity:
  "yes":
    - >-
      selvfølgelig | absolut | bestemt | helt sikkert | naturligvis | (meget)? gerne | præcis | netop | nemlig | klart | i orden
      | det (passer | stemmer)
    - >-
      (det (er | lyder))? (godt | fint | rigtigt | korrekt | perfekt | sandt | super) | jeg? (bekræfter | accepterer) | bekræft
      | (jeg er)? enig | gør det
  with_yes: jo | da | så | det er | intet problem | hvorfor ikke
  "no":
    - >-
      no | aldrig | forkert | falsk | ellers tak | (absolut | helst | bestemt | slet | selvfølgelig) ikke
      | ikke (nu | endnu | rigtigt | korrekt | okay | enig)
    - det (passer | stemmer) ikke | det (vil | tror) jeg ikke | jeg vil ikke | (jeg er)? uenig
  with_no: da | det er | desværre | det er fint
  neither: ja ja
  reservation: hvis | kun | undtagen | senere | først | vent | i morgen | måske
  undoing: slet | slette | fjern… | spær…
  hedging: ja så ,
text:
  no_answer: (det)? ved (jeg)? ikke | ingen anelse | hjælp | vent
request:
  cancel: {says: glem det | drop det | afslut | hold op, beside: alt | hele}
  change_of_heart: {says: fortrudt | ombestemt mig | vil ikke (længere | fortsætte | alligevel)}
  repeat: {says: gentag | gentage | sig det igen | en gang til, beside: spørgsmålet}
  skip: {says: spring …? over, beside: spørgsmålet}
  handoff: {says: menneske | rigtig person | medarbejder | kundeservice, beside: tale | snakke}
  unwanting: (vil | ønsker | behøver | skal) (jeg | vi)? (ikke | ingen) | ikke brug for
  forbidding: lad være | (send | overfør | bestil | book | betal | sæt) (ikke | ingen)
  undoing: slet | slette | fjern… | sluk… | spær… | opsig… | returner…
switching:
  cue: på | tal | tale | taler | snak… | skift… | skriv… | svar
  beside: sprog
  topics: sprog… | oversæt… | nationalitet
