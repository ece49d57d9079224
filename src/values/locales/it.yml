# Italian. The words are model-written. See en.yml, common.yml and words.rs for what each list is for.
with_common: true
parts:
  agreeing: sì | sí | sii | sisì
  declining: "no"
  pleasant: >-
    per (favore | piacere | cortesia) | perfavore | grazie (mille | tante)? | (molte | tante | mille) grazie | (ti | la) ringrazio | ciao
    | salve | buongiorno | buonasera | ehm
  the: il | lo | la | i | gli | le | l
  a: un | uno | una
  my: mio | mia | miei | mie | nostro | nostra
  want: voglio | vorrei | vogliamo | vorremmo | volevo | desidero | preferisco | preferirei | (mi | ci) (serve | servono | piacerebbe)
  speaking: >-
    io | mi | noi | ci | tu | ti | mio | miei | nostro | sono | siamo | ho | hai | abbiamo | avete | cè | posso | puoi | può | possiamo
    | potrei | potresti | devo | <want> | bisogno | chiamo | questo | questa | quello
  small: >-
    <speaking> | <the> | <a> | <my> | me | lei | si | ne | è | essere | ha | fare | a | al | alla | allo | ai | alle | di | del | della
    | dei | delle | da | dal | in | nel | nella | su | sul | con | per | e | o | che | ora | adesso | qui | solo | pure
  asking: >-
    chi | cosa | che (cosa | ora | ore | tempo | giorno) | cosè | qual | qualè | quale | quali | come | comè | dove | dovè | quando | quanto
    | quanta | quanti | quante | perché | perchè
  not: non | mai | niente | nulla | nessun | nessuno | nessuna | neanche | nemmeno
  but: ma | però
  stop: annulla | annullare | annulli | annullo | annullalo | interrompi | interrompere | ferma | fermati | fermare | smetti
  that_is: (questo | tutto | così)? (è | sarebbe) | (mi)? (sembra | pare) | suona
  very: molto | tutto | proprio | assolutamente | del tutto | perfettamente
  good: bene | benissimo | perfetto | perfetta | ottimo | eccellente | fantastico | giusto | corretto | esatto | vero | ok
  go_verb: invia | invialo | inviare | manda | mandalo | prenota | prenotalo | prenotare | paga | pagare | ordina | compralo
  undo: annull… | cancell… | elimin… | rimuov… | togli… | blocc… | disattiv… | spegn… | disdi… | rimbors… | chiud…
  next: prossimo | prossima
  past: scorso | scorsa | passato | passata
  this: questo | questa

telling: oggi | domani | dimmi | mostrami | anche | molto | va bene
or: o
and: e
endings: [i, e, a, o, ar, er, ir]
opening: allora | beh | bene | va bene | certo | ah | oh | mah | dunque | e
grammar: più | meno | prima | dopo | fino | senza | tranne | se | ogni | tra | fra | circa | verso | almeno
arithmetic: metà | mezzo | doppio | volte | più | meno
negation: senza | tranne
idioms: >-
  un po | una (volta | domanda | cosa) | grazie mille | mille grazie | sei (sicuro | sicura | un | una | tu) | un tavolo (per | da)
  | secondo me | prima (di | del | delle) | (giorni | settimane | mesi | anni) fa
waiting: un (momento | attimo | secondo) | (dammi | aspetta) un minuto | un minuto (, | per favore)
question: (posso | puoi | può | devo | avete) (sapere | dirmi)
proposal: che ne (dici | dice) di | (possiamo | si può) fare
skipping: >-
  salta | saltare | passo | nessuno | nessuna | niente | non (ce lho | ne ho | lo so | so | serve)
  | preferisco (di no | non (dirlo | rispondere))
lacking: non ho | senza | nessun | nessuna
neither: (nessuno | nessuna) ((dei | delle) due)? ,?
finishing: >-
  (è | questo è) tutto | (nientaltro | niente altro | niente) | basta così | (sono)? a posto (così)? | arrivederci | a presto
  | buona (giornata | serata)

framing:
  any:
    - >-
      <want> | (ho | avrei) bisogno di | prendo | scelgo | facciamo | diciamo | metti | è | sono | sarebbe | sarebbero | <the> | <a> | <my>
      | per (me | noi)? | e | allora
    - <that_is>? <very>? <good> | (mi)? (va | andrebbe) (bene | benissimo) | solo | soltanto | esattamente | in (tutto | totale)
  counted: (siamo | saremo | saremmo) in? | ho | abbiamo | ci sono | cerco | con | di | da | in | prenotare | comprare | ordinare
  date: giorno | posso | dal | da
  time: a | ore | le | posso | precise
  contact: numero | telefono | cellulare | email | e mail | mail | indirizzo | di | (chiamami | scrivimi) (al | a)
related:
  - about: <guests_in_english> | persona | persone | ospiti | coperti | passeggeri | posti | biglietti | in quanti
    words: >-
      persona | persone | ospite | ospiti | coperti | passeggeri | adulti | adulto | posti | posto | biglietti
      | (tavolo | prenotazione) (per | da) | (siamo | saremo) in?
  - about: >-
      amount | money | payment | denaro | soldi | importo | limporto | somma | pagamento | pagare | bonifico | inviare | quanto | prezzo
      | recipient | destinatario
    words: soldi | importo | limporto | somma | pagare | bonifico (di)? | inviare | invia | mandare | manda | trasferire | versare
  - about: name | nome | chiami | chiama | chi | recipient | destinatario | beneficiario
    words: nome | mi chiamo | si chiama | sono | a nome (di)?
  - about: <place_in_english> | città | luogo | dove | indirizzo | destinazione | partenza | paese | filiale | stazione
    words: a | ad | in | da | verso | sono di | abito | vivo | vado | andiamo | parto | vengo | andare | partire
opposites:
  - - words: check in | checkin | arrivo | larrivo | arriva | arriviamo | arrival | andata | ritiro
    - words: check out | checkout | partenza | departure | ritorno | riconsegna
  - - {words: origin | da (dove | quale) | (città | stazione) di partenza, leads: da}
    - {words: destination | destinazione | dove (vai | va | vuoi andare | vuole andare), leads: a | verso}

correction:
  clear: >-
    anzi | in realtà | invece | piuttosto | meglio | (volevo dire | intendevo) | correggo | scusa | scusi | ops | ho sbagliato
    | (cambia | cambiare | modifica | modificare) (<the> | in | con)?
  weak: no | ma | sbagliato
  joining: a | ad | al | in | con | aspetta | facciamo
  faulting: sbagliat… | errat… | cambiare | cambia | modificare | altro | altra
  withdrawing: non | invece di | anziché
  of_value: anzi | in realtà | invece | meglio | volevo dire
  of_heart: cambiato idea | ci ho ripensato
  opening: anzi | in realtà

polarity:
  "yes":
    - >-
      s | certo | certamente | certo che sì | ma (certo | sì) | sicuro | sicuramente | di sicuro | ovvio | ovviamente | naturalmente
      | senzaltro | volentieri
    - >-
      daccordo | d accordo | (sono | siamo) <very>? daccordo | concordo | esattamente | infatti | affermativo | proprio così | è così | okey
      | ci sto | affare fatto | (direi | penso | credo) di sì
    - >-
      <that_is>? <very>* <good> (così | per me)? | (per me | mi)? va (bene | benissimo) | (lo)? confermo | confermato | conferma | accetto
      | (hai | ha) ragione | (procedi | proceda | vai | fallo) (pure)?
  wanting: <go_verb> (pure)? | continua | avanti | (lo | la) (voglio | prendo)
  having: ce lho | ho <a>?
  not_having: non (ce lho | ne ho | ho)
  asking_if_had: hai | ha | avete
  # Alone, "assolutamente" may be either.
  with_yes: >-
    assolutamente | ah | oh | beh | allora | dai | ora | adesso | subito | pure | come no | perché no | nessun problema | <that_is> | per me
  doing: <go_verb>
  undoing: <undo>
  object: <the> | <my> | ora
  "no":
    - >-
      n | negativo | falso | sbagliato | errato | mai | per (niente | nulla) | (niente)? affatto | neanche per sogno | macché | rifiuto
      | rifiuta | ma no | certo che no
    - >-
      (assolutamente | proprio | ora | adesso | per ora | oggi | ancora) no | (meglio | direi | penso | credo | preferisco) di no
      | meglio no | non (ora | adesso | ancora | oggi | proprio | esattamente)
    - >-
      (questo | così)? non (è | mi sembra) <very>? (<good> | così) | <that_is> (sbagliato | falso | errato) | non (mi)? va (bene)?
      | non (credo | penso | confermo | accetto | concordo | farlo)
    - non (sono)? daccordo | non ok | (sono)? in disaccordo | dissento
  unwanting: non (lo | la)? voglio | non mi (interessa | serve) | non (serve | è necessario)
  objecting: no | sbagliato | non proprio | <that_is> sbagliato
  with_no: >-
    ah | oh | beh | anzi | scusa | scusi | mi dispiace | purtroppo | per ora | magari (dopo | più tardi) | (sono)? a posto (così)?
    | va bene così | è tutto
  neither: sì sì certo | non (lo)? so | non sono (sicuro | sicura) | nessun problema | va bene così | no , (procedi | vai | sì) …*
  reservation: >-
    se | purché | a (patto | condizione) | solo | tranne | invece | aspetta | dopo | più tardi | prima | quando | forse | magari | domani
  hedging: (sì | certo) ,? (beh | come no) ,

position:
  last: ultimo | ultima | lultimo | lultima
  before: <the> | opzione | lopzione | numero | \#
  after: opzione | scelta
  glue: <the> | <a> | di | del | della | a | al | alle | in | con | per

text:
  closing: (mi)? (va | andrebbe) (bene | benissimo)
  particles: di | de | del | della | dei | degli | da | dal | la | lo | le | e | in | al | sul | sulla | nel | van | von | of | the
  prepositions: a | per | in | da | con
  name_openings: da | di
  lead_in: da | a | ad | per | in | verso | è | sono | chiamo | chiama | dire | intendevo
  naming: è | chiamo | chiama
  sentence: >-
    se | o | qualcosa | qualsiasi | forse | anche | molto | ora | adesso | qui | ciao | grazie | favore | scusa | solo | oggi | domani
  request: >-
    dimmi | dammi | mostra… | cerca… | trova… | metti | imposta… | fai | fammi | fare | invia… | manda… | trasferi… | paga | pagare
    | prenota… | compra… | apri | aprire | chiama… | cambia… | blocca… | cancella… | annulla… | controlla… | vedere | aiuta… | ricordami
    | aggiungi | riproduci | raccontami
  no_answer: >-
    aiuto | aspetta | mah | boh | non (lo)? so | non importa | qualsiasi | dopo | indietro | menu | niente | nessuno | arrivederci | scusa
    | bella domanda | un (momento | attimo)
  abbreviations: sig | dott | jr
  in_figures: numero | codice | cap | conto | carta

number:
  spelt_in: it
  respelt: {trè: tré, " alluna ": una}
  usual_decimals: 2
  not_spelt: none | noni | quarti | primi
  minus: meno
  point: virgola
  one: <a>
  couple: un paio di?
  nothing: niente | nessuno | nessuna
  and_a_half: e (mezzo | mezza)
  fractions: {mezzo | mezza: 0.5, un quarto di: 0.25}
  scales: {dozzina | dozzine: 12, k | mila: 1000, milione | milioni | mln: 1000000, miliardo | miliardi | mld: 1000000000}
  unsure_scales: {m | mil: 1000000}
  ordinal_endings: º | ª | °

unit:
  currencies:
    di? euro | eur: [EUR]
    di? (dollaro | dollari): [USD, CAD, AUD]
    usd: [USD]
    di? (sterlina | sterline) | gbp: [GBP]
    di? franchi (svizzeri)? | chf: [CHF]
    yen: [JPY]
  small_change: {centesimo | centesimi | cent: [EUR, USD, CHF]}
  measures:
    per cento | percento: percent
    anno | anni: {months: 12}
    mese | mesi: {months: 1}
    settimana | settimane: {minutes: 10080}
    giorno | giorni | notte | notti: {minutes: 1440}
    ora | ore | unora: {minutes: 60}
    mezzora | mezza ora: {minutes: 30}
    quarto dora: {minutes: 15}
    minuto | minuti | min: {minutes: 1}
    chilogrammi | chilo | chili | kg: {milligrams: 1000000}
    grammi | g: {milligrams: 1000}
    chilometro | chilometri | km: {millimetres: 1000000}
    metro | metri: {millimetres: 1000}
    centimetri | cm: {millimetres: 10}
  per: al | a | alla | ogni | /
  rates: {annuale | annuali | annuo | annui | allanno | lanno: {months: 12}, mensile | mensili: {months: 1}, settimanale | settimanali: {minutes: 10080}}
  money: >-
    money | amount | price | denaro | soldi | importo | limporto | somma | prezzo | pagamento | reddito | stipendio | costo | budget
    | affitto | acconto
  scaled: centesimi | migliaia | milioni
  counting: quanto | quanta | quanti | quante | in
  instruction: se | solo | altrimenti | mai | sempre | deve | converti… | arrotonda…

date:
  is_day_first: true
  counts_both_ends: true
  has_day_after_weekday: true
  before_day: il giorno? | l \'
  glue: ", | - | di | del | della | il | la"
  days_from_today:
    oggi | stasera | stamattina | stamani | questa (mattina | sera) | questo pomeriggio: 0
    domani | domattina: 1
    dopodomani | dopo domani: 2
    ieri (sera)?: -1
    laltro ieri | laltroieri | ieri laltro: -2
  weekdays: {lunedì: 1, martedì: 2, mercoledì: 3, giovedì: 4, venerdì: 5, sabato: 6, domenica: 7}
  months:
    gennaio | gen: 1
    febbraio | feb: 2
    marzo: 3
    aprile | apr: 4
    maggio | mag: 5
    giugno: 6
    luglio | lug: 7
    agosto: 8
    settembre: 9
    ottobre | ott: 10
    novembre | nov: 11
    dicembre | dic: 12
  holidays: {san valentino: [2, 14], ferragosto: [8, 15], vigilia di natale: [12, 24], giorno di natale: [12, 25], san silvestro: [12, 31]}
  which: {<this>: 0, <next>: 1, <past>: -1}
  which_after: {<next>: 1, <past>: -1}
  which_week: {questa settimana: 0, <next> settimana | settimana <next>: 1, <past> settimana | settimana <past>: -1}
  which_month: {questo mese: 0, <next> mese | mese <next>: 1, <past> mese | mese <past>: -1}
  which_year: {questanno: 0, <next> anno | (lanno | dellanno) <next>: 1, <past> anno | (lanno | dellanno) <past>: -1}
  ahead: tra | fra
  ago: fa

time:
  named: {mezzogiorno: 12, mezzanotte: 0}
  minutes: {"un? quarto": 15, mezza | mezzo: 30, tre quarti: 45}
  minute_unit: minuto | minuti | min
  to: alle
  plus: e
  minus: meno
  before_hour: alle ore? | ore
  on_the_hour: in punto
  whole_from: 10
  parts_of_day:
    (di | del | della | la | al)? (mattina | mattino) | stamattina: morning
    (di | del | nel | il)? pomeriggio: pm
    (di | della | la)? sera | stasera: evening
    (di | della | la)? notte | stanotte: night

request:
  endings: [azion, at]
  interjection: no | beh | allora | anzi | in realtà | aspetta | scusa | scusi | dai
  linking: e | allora
  not_asking: perché (no | non) | come no
  asking_whether: cè | ci sono
  cancel:
    says: basta | esci | (lascia | lasci | lasciamo) (perdere | stare) | non importa | fa niente | dimentica (tutto)? | cancella tutto
    beside: tutto | operazione | loperazione | richiesta
    alone: cancella | cancellare
  change_of_heart:
    says: cambiato idea | ci ho ripensato | non (lo | la)? (voglio | mi interessa | mi serve) più | non voglio (continuare | proseguire)
    beside: continuare
  repeat:
    says: ripeti | ripetere | ripeta | ripetilo | (cosa | che | come) (hai | ha) detto | qual era la domanda | unaltra volta
    beside: domanda
    alone: cosa | come | eh | prego
  skip:
    says: salta | saltare | saltiamo | (preferisco non | non voglio) (dirlo | rispondere)
    beside: domanda | passaggio
  handoff:
    says: umano | persona (vera | reale) | con (una persona | qualcuno) | operatore | operatrice | consulente | servizio clienti
    beside: parlare | passami | fammi
  unwanting: >-
    non (lo | la | ne | mi | ci)? (voglio | vogliamo | vorrei | desidero | interessa | serve | ho (più)? bisogno) | non è necessario
  forbidding: non | niente … | nessun… …
  # A complaint or a doubt is no refusal.
  not_forbidding: >-
    posso | può | riesco | funziona | va | è | sono | ho | ha | cè | so | trovo | vedo | capisco | arriva | ricevo | ricordo | riconosco
    | dimentic… | scordare | problema
  undoing: <undo>
  deeds:
    (<the> | <a> | <my>) … | (quando | a che ora | perché) …*: []
    aprire (<a> | <the> | conto) | (apri | apre) <a>: [open]
    chiudere (<a> | <the> | conto) | chiudi (<a> | <the>) | chiude <a> | estinguere: [close]
    bloccare | blocca | bloccarla | congelare: [block]
    sbloccare | sblocca | sbloccarla | sblocco | scongelare | (togliere | rimuovere) il blocco: [unblock]
    attivare | attiva | abilitare | accendere | accendi: [activate]
    disattivare | disattiva | disabilitare | spegnere | spegni: [deactivate]
    aumentare | aumenta | alzare | alza: [raise]
    diminuire | ridurre | riduci | abbassare | abbassa: [lower]
    aggiungere | aggiungi: [add]
    rimuovere | rimuovi | eliminare | elimina | togliere | togli: [remove]
    prenotare | prenota | ordinare | ordina | (fissare | prendere) un? appuntamento: [book]
    annullare | annulla | disdire | disdici | cancellare | cancella: [cancel, unsubscribe]
    depositare | versare: [deposit]
    prelevare | preleva: [withdraw]
    comprare | compra | acquistare | acquista: [buy]
    vendere | vendi: [sell]
    iscrivermi | iscriversi | abbonarmi | abbonarsi: [subscribe]
    disiscrivermi | disiscriversi: [unsubscribe]

naming:
  kinds: numero | codice | valore | di
  stating: è | in | con
  in_english:
    parola dordine: [password, passphrase, passcode]
    codice segreto: [pin]
    carta: [card]
    conto: [account, iban]
    nascita | compleanno: [birth, birthday, birthdate, dob]
    indirizzo | lindirizzo: [address]
    reddito | stipendio: [income, salary]

switching:
  cue: in | parl… | scriv… | rispond… | pass… | cambi… | continu… | lingua
  beside: meglio | tornare | possibile | potremmo
  topics: lingua | lingue | parli | parla | tradu… | nazionalità | cittadinanza | cucina | ristorante | corso | materia | imparare
