# Polish. The words are model-written. See en.yml and common.yml for what each list is for.
# "No" is no no here: it means "well", or even "yeah".
with_common: true
parts:
  agreeing: tak | taa
  declining: nie
  pleasant: proszę | poproszę | dziękuję (bardzo)? | dzięki | cześć | witam | dzień dobry | dobry wieczór
  speaking: >-
    mnie | mi | mój | moja | moje | moją | mojego | się | jest | jestem | mam | chcę | chcemy | chciałbym | chciałabym | potrzebuję | mogę
    | można | możesz | możemy | nazywam
  small: <speaking> | ja | to | ten | ta | tę | w | na | z | do | o | od | po | dla | i | a | lub | że | no | teraz | już | jednak
  asking: co | kto | jak | gdzie | kiedy | dlaczego | czemu | ile | jaki | jaka | jakie | który | która | czy
  not: nie | nigdy | nic | żaden | żadnego | żadnej
  but: ale
  stop: anuluj | anulować | anuluję | przerwij | przerwać | zatrzymaj | przestań | rezygnuję | zrezygnować

or: lub
and: i
skipping: pomiń | nie (wiem | mam) | brak
finishing: to wszystko | nic (więcej)? | do widzenia | pa
polarity:
  "yes":
    - >-
      oczywiście | jasne | pewnie | dobrze | dobra | okej | zgoda | zgadza się | zgadzam się | potwierdzam | potwierdź | dokładnie
      | właśnie tak | owszem | w porządku
    - >-
      na pewno | (to)? prawda | racja | chętnie | super | świetnie | może być | niech będzie | pasuje | chcę | jak najbardziej
      | zdecydowanie
  with_yes: no | to | że | wszystko | czemu nie | nie ma (sprawy | problemu)
  "no":
    - >-
      nigdy | nieprawda | fałsz | źle | odmawiam | w żadnym (wypadku | razie)
      | (raczej | jeszcze | jednak | absolutnie | na pewno | zdecydowanie | oczywiście ,? że | lepiej | chyba) nie
    - nie (chcę | trzeba | teraz | zgadzam się | zgadza się | sądzę | ma mowy | potwierdzam | pasuje | tak)
  with_no: no | to | niestety | przepraszam
  neither: nie źle | nie (wiem | ma (sprawy | problemu))
  reservation: jeśli | jeżeli | tylko | oprócz | później | najpierw | czekaj | poczekaj | jutro | chyba
  undoing: usun… | usuń | zablok… | anul…
  hedging: tak ,? (no | to | że) ,
text:
  no_answer: nie wiem | pomoc | chwila | czekaj
request:
  cancel: {says: koniec | zakończ | zapomnij | nieważne | daj spokój, beside: wszystko | tym}
  change_of_heart: {says: rozmyśliłem | rozmyśliłam | (zmieniłem | zmieniłam) zdanie | już nie chcę | nie chcę kontynuować}
  repeat: {says: powtórz | powtórzyć | jeszcze raz, beside: pytanie}
  skip: {says: pomiń | pominąć, beside: pytanie}
  handoff: {says: konsultant… | człowiek… | operator…, beside: połącz | rozmawiać | porozmawiać}
  unwanting: nie (chcę | chcemy | potrzebuję | trzeba | zamierzam)
  forbidding: nie (…aj | …uj | rób)
  undoing: anul… | usun… | usuń | wyłącz… | zablok… | odwoł… | zwr… | zamkn…
naming:
  stating: to | jest
  in_english: {hasło: [password], karta | karty | kartę: [card], konto | konta: [account]}
switching:
  cue: po | na | mów… | rozmawia… | porozmawia… | przełącz | zmień
  beside: język… | pisz
  topics: język… | tłumacz… | narodowość
