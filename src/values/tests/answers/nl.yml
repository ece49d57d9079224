# Model-written. See ../answers.yml for the format. Today is Tuesday 2027-03-02.
a number:
  type: float
  is: [[21.0, [eenentwintig]], [22.0, [tweeëntwintig, tweeentwintig]], [342.0, [driehonderdtweeënveertig]], [1.5, ["1,5", anderhalf]], [1000.0, ["1.000", duizend]], [1200.0, [twaalfhonderd]],
       [1500000.0, ["1,5 miljoen"]], [500000.0, [een half miljoen]], [2000000000.0, [twee miljard]], [1000000000000.0, [een biljoen]]]
  maybe: {ongeveer 50: [50.0], "1,500": [1.5, 1500.0]}
  no_answer: [een moment, ik heb een vraag, niet 50, duizenden, 3 of 4]
guests:
  {type: integer, name: guests, asks: Voor hoeveel personen?, is: [[4, [vier, we zijn met vier personen, "met z'n vieren", een tafel voor vier]], [1, [één, een persoon]]]}
money:
  type: EUR
  name: amount
  is: [[50, [50 euro, vijftig euro, "€ 50,-", ik wil 50 euro overmaken]], [0.5, [vijftig cent]]]
  unfit: {other_currency: [50 dollar]}
a date:
  type: date
  is: [["2027-03-03", [morgen]], ["2027-03-02", [vandaag, vanmorgen]], ["2027-03-04", [overmorgen]],
       ["2027-03-05", [vrijdag, 5 maart, op vijf maart 2027, 5-3-2027, aanstaande vrijdag, over drie dagen]], ["2027-03-12", [de 12e, volgende week vrijdag]],
       ["2027-02-28", [twee dagen geleden]]]
  maybe: {volgende vrijdag: ["2027-03-05", "2027-03-12"]}
  no_answer: [goedemorgen, in de morgen, morgen niet, jaren geleden]
a time:
  type: time
  is: [["14:30", ["14:30", om 14.30 uur, 14u30, "half drie 's middags"]], ["09:00", ["om negen uur 's ochtends"]], ["19:45", ["kwart voor acht 's avonds"]], ["09:15", [over een kwartier]]]
  maybe: {half drie: ["02:30", "14:30"], tien over half drie: ["02:40", "14:40"], kwart over drie: ["03:15", "15:15"], om acht uur: ["08:00", "20:00"]}
  no_answer: [morgen, ik wil een afspraak]
a name:
  type: text
  name: name
  asks: Wat is uw naam?
  is: [[Anna de Vries, [Anna de Vries, ik heet Anna de Vries, Mijn naam is Anna de Vries]], [van Dijk, [van Dijk]]]
  maybe: {ik ben de Vries: [ik ben de Vries]}
  no_answer: [geen idee, waarom, toon mijn saldo, bedankt]
a destination:
  {type: text, name: destination, asks: "Waar wilt u heen?", is: [[Den Haag, [Den Haag, naar Den Haag, ik wil naar Den Haag]]], no_answer: [vanuit Den Haag]}
a choice:
  {type: text, choices: {Klein: s, Middel: m, Groot: l}, is: [[m, [middel, de tweede]], [l, [de laatste]], [s, [doe maar de eerste]]], no_answer: [een moment, niet groot]}
