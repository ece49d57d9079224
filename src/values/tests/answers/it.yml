# Model-written. See ../answers.yml for the format. Today is Tuesday 2027-03-02.
a number:
  type: float
  is: [[21.0, [ventuno]], [23.0, [ventitré, ventitre]], [342.0, [trecentoquarantadue]], [2.5, ["2,5", due e mezzo]], [1000.0, ["1.000", mille]], [2000.0, [duemila, 2mila]],
       [1500000.0, ["1,5 milioni"]], [1000000.0, [un milione]], [500000.0, [mezzo milione]], [2000000000.0, [due miliardi]]]
  maybe: {circa 50: [50.0], "1,500": [1.5, 1500.0]}
  no_answer: [un attimo, ho una domanda, grazie mille, sei sicuro, non 50, 3 o 4]
guests:
  {type: integer, name: guests, asks: Per quante persone?, is: [[4, [quattro, siamo in quattro, per 4 persone, un tavolo per quattro]], [1, [una persona]], [6, [sei]]]}
money:
  type: EUR
  name: amount
  is: [[50, [50 euro, cinquanta euro, vorrei inviare 50 €]], [0.5, [50 centesimi, cinquanta centesimi]]]
  unfit: {other_currency: [50 dollari]}
a date:
  type: date
  is: [["2027-03-03", [domani]], ["2027-03-04", [dopodomani]], ["2027-04-01", [il primo aprile, 1° aprile]], ["2027-03-08", ["l'8 marzo", lunedi]],
       ["2027-03-05", [venerdì, 5 marzo, il cinque marzo 2027, 5/3, venerdì 5, tra tre giorni]], ["2027-03-12", [il 12, venerdì della prossima settimana]],
       ["2027-02-26", [venerdì scorso]], ["2027-02-28", [due giorni fa]]]
  maybe: {venerdì prossimo: ["2027-03-05", "2027-03-12"], tra quindici giorni: ["2027-03-16", "2027-03-17"]}
  no_answer: [non domani, anni fa]
a time:
  type: time
  is: [["14:30", ["14:30", alle 14.30, alle due e mezza del pomeriggio, ore 14 e 30]], ["09:00", [alle nove di mattina]], ["12:00", [a mezzogiorno]],
       ["19:45", [le otto meno un quarto di sera]], ["09:30", ["tra mezz'ora"]], ["13:00", ["all'una del pomeriggio"]]]
  maybe: {alle tre e un quarto: ["03:15", "15:15"], "8:30": ["08:30", "20:30"]}
  no_answer: [domani, vorrei un appuntamento]
a name:
  type: text
  name: name
  asks: Come ti chiami?
  is: [[Anna Rossi, [Anna Rossi, mi chiamo Anna Rossi, Il mio nome è Anna Rossi, sono Anna Rossi]], [Leonardo da Vinci, [Leonardo da Vinci]]]
  no_answer: [non lo so, perché, mostrami il saldo, grazie]
a destination:
  {type: text, name: destination, asks: "Dove vuoi andare?", is: [[Roma, [a Roma, vorrei andare a Roma]], [La Spezia, [La Spezia]]], no_answer: [da Roma]}
a choice:
  {type: text, choices: {Piccola: s, Media: m, Grande: l}, is: [[m, [media, la seconda]], [l, ["l'ultima"]], [s, [la prima]]], no_answer: [un secondo, non grande]}
