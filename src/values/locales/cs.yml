# Czech. The words are model-written. See en.yml and common.yml for what each list is for.
# "No" is no no here: it means "well", or even "yeah".
with_common: true
parts:
  agreeing: ano | jo | jj
  declining: ne | nene | nikoli | nikoliv
  pleasant: prosím | děkuji | děkuju | díky | dík | ahoj | dobrý (den | večer)
  speaking: >-
    mi | mě | mně | můj | moje | moji | jsem | jsme | jste | mám | chci | chceme | chtěl | chtěla | bych | potřebuji | potřebuju | můžu
    | mohu | můžete | můžeme | jmenuji
  small: <speaking> | já | je | to | ten | ta | tu | se | si | v | ve | na | s | z | do | o | od | pro | a | nebo | že | no | teď | už | tak
  asking: co | kdo | jak | kde | kam | kdy | proč | kolik | jaký | jaká | jaké | který | která
  not: nikdy | nic | není | nechci | nemám | nemůžu | žádný | žádnou
  but: ale
  stop: zrušit | zruš | zrušte | ruším | storno | stornovat | zastavit | přestaň | přestaňte

or: nebo
and: a
skipping: přeskočit | nevím | nemám
finishing: to je (vše | všechno) | nic (dalšího)? | na shledanou | nashledanou
polarity:
  "yes":
    - >-
      jasně | jistě | určitě | samozřejmě | dobře | dobrá | souhlasím | souhlas | potvrzuji | potvrzuju | potvrdit | přesně (tak)? | správně
      | v pořádku | platí | ovšem
    - (to je)? pravda | super | výborně | může být | chci | rozhodně
  with_yes: no | tak | to je | proč ne
  "no": >-
    nikdy | nechci | nesouhlasím | odmítám | špatně | nesprávně | nepravda | v žádném případě
    | (určitě | rozhodně | raději | radši | teď | ještě | zatím | asi | to) ne | není třeba
  with_no: no | to je | bohužel | promiňte
  neither: no jo ,? jasně
  reservation: pokud | jestli | když | jen | kromě | později | nejdřív | počkej… | zítra | možná | asi
  undoing: zruš… | smaz… | zablok…
  hedging: no jo , | jo tak ,
text:
  no_answer: nevím | pomoc | moment | počkej
request:
  cancel: {says: konec | ukončit | zapomeň | nech to být | nechte to být, beside: vše | všechno}
  change_of_heart: {says: rozmyslel | rozmyslela | už nechci | nechci pokračovat}
  repeat: {says: zopakuj | zopakujte | zopakovat | ještě jednou, beside: otázku}
  skip: {says: přeskočit | přeskoč, beside: otázku}
  handoff: {says: operátor… | člověk…, beside: spoj… | mluvit | živ…}
  unwanting: nechci | nechceme | nepotřebuji | nepotřebuju | není třeba
  forbidding: ne…ej | ne…ejte | ne…uj | ne…ujte
  undoing: zruš… | smaz… | smaž… | odstra… | vypn… | zablok… | vrát…
switching:
  cue: v | na | do | mluv… | přepn…
  beside: jazyk… | piš…
  topics: jazyk… | překlad… | národnost
