# Swedish. The words are model-written. See en.yml and common.yml for what each list is for.
with_common: true
parts:
  agreeing: ja | japp | jajamän | jajamen | javisst
  declining: nej | nä | nää | nix
  pleasant: tack (så mycket)? | tusen tack | snälla | är du snäll | hej | hejsan | hallå | god (morgon | dag | kväll)
  speaking: >-
    jag | mig | min | mitt | mina | vi | oss | du | ni | är | har | vill | skulle | vilja | behöver | kan | ska | måste | heter | det
    | detta | att
  small: <speaking> | en | ett | den | här | i | på | till | från | för | med | av | om | och | eller | nu | bara | gärna | ha
  asking: vad | vem | hur | var (är | finns | kan) | när | varför | vilken | vilket | vilka
  not: inte | ej | aldrig | ingen | inget | inga
  but: men
  stop: avbryt | avbryta | stopp | stoppa | sluta | avboka | annullera

or: eller
and: och
skipping: hoppa över | (jag)? vet inte | (jag)? har (ingen | inget)
finishing: det (var | är) allt | inget (mer | annat) | hej då | hejdå
polarity:
  "yes":
    - >-
      visst | absolut | självklart | givetvis | naturligtvis | gärna | okej | precis | exakt | (det)? stämmer (bra)?
      | (det (är | blir | låter | går))? (bra | rätt | korrekt | perfekt | sant)
    - jag? (bekräftar | godkänner | håller med) | bekräfta | kör (på)? | gör det | toppen
  with_yes: jo | då | det är | inga problem | varför inte
  "no":
    - >-
      no | aldrig | fel | falskt | (absolut | helst | verkligen | självklart) inte | inte (nu | än | alls | riktigt | rätt | okej)
      | (det)? stämmer inte
    - jag? (vill | tror) inte (det)? | jag? håller inte med | (det)? behövs inte
  with_no: då | det är | tyvärr | det är bra
  neither: ja ja
  reservation: om | bara | utom | senare | först | vänta | imorgon | kanske
  undoing: radera | ta bort | spärra
text:
  no_answer: (jag)? vet inte | ingen aning | hjälp | vänta
request:
  cancel: {says: glöm det | strunt (i det | samma) | avsluta, beside: allt}
  change_of_heart: {says: ångrat mig | ångrar mig | vill inte (längre | fortsätta)}
  repeat: {says: upprepa | säg (det)? igen | en gång till, beside: frågan}
  skip: {says: hoppa över, beside: frågan}
  handoff: {says: människa | riktig person | kundtjänst | handläggare, beside: prata | tala}
  unwanting: (vill | behöver | tänker) (jag | vi)? (inte | ingen | inget | inga)
  forbidding: …a (inte | ingen | inget | inga)
  undoing: radera | ta bort | stäng… | spärra | säg… upp | returnera
switching:
  cue: på | prata… | tala… | byt… | skriv… | svara
  beside: språk
  topics: språk… | översätt… | nationalitet
