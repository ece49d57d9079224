# Model-written. See ../answers.yml for the format. Today is Tuesday 2027-03-02.
a cancellation:
  type: bool
  asks: Soll ich die Bestellung stornieren?
  flow: Eine Bestellung stornieren.
  is: [[true, [ja, "ja, stornieren"]], [false, [nein]]]
  no_answer: [ich will das nicht, weiter]
a number:
  type: float
  is: [[21.0, [einundzwanzig]], [55.0, [fuenfundfuenfzig, fünfundfünfzig bitte]], [1.5, ["1,5", anderthalb, eins komma fünf]], [1200.5, ["1.200,50"]], [1000.0, ["1.000", tausend]],
       [25000.0, [25k, 25 Tsd.]], [1500000.0, ["1,5 Mio.", anderthalb Millionen]], [1000000.0, [eine Million]], [500000.0, [eine halbe Million]],
       [2000000000.0, [zwei Milliarden, 2 Mrd]], [1000000000000.0, [eine Billion]], [342.0, [dreihundertzweiundvierzig]], [-3.0, [minus drei]]]
  maybe: {"1,500": [1.5, 1500.0], ungefähr 50: [50.0]}
  no_answer: [einen Moment, ein paar, ich habe eine Frage, nicht 50, Hunderte, tausend Dank, fifty, 3 oder 4]
guests:
  {type: integer, name: guests, asks: Für wie viele Personen?, is: [[4, [vier, vier Personen, wir sind zu viert, für 4 bitte, einen Tisch für vier]], [1, [eine Person, eins]]]}
money:
  type: EUR
  name: amount
  is: [[50, [50 Euro, 50€, fünfzig Euro, "50,- €", ich möchte 50 Euro überweisen]], [20.5, ["20,50 €", 20 Euro 50, zwanzig Euro fünfzig, zwanzig Euro und fünfzig Cent]], [0.5, [50 Cent]], [1, [ein Euro]]]
  unfit: {other_currency: [50 Dollar, 50 Franken]}
a term:
  {type: integer, description: Laufzeit in Monaten, is: [[24, [zwei Jahre]], [18, [anderthalb Jahre]]]}
a date:
  type: date
  is: [["2027-03-03", [morgen, morgen bitte]], ["2027-03-02", [heute, heute Morgen]], ["2027-03-04", [übermorgen, uebermorgen]],
       ["2027-03-05", [Freitag, am Freitag, 5. März, am 5. Maerz 2027, 5.3., 05.03.2027, "Freitag, den 5. März", am fünften März, in drei Tagen]],
       ["2027-03-12", [am 12., Freitag nächster Woche, nächste Woche Freitag]], ["2027-03-09", [in einer Woche]], ["2027-02-28", [vor zwei Tagen]], ["2027-12-24", [Heiligabend]]]
  maybe: {nächsten Freitag: ["2027-03-05", "2027-03-12"], in acht Tagen: ["2027-03-09", "2027-03-10"], Montag Morgen: ["2027-03-01", "2027-03-03"]}
  unfit: {impossible: [30. Februar]}
  no_answer: [guten Morgen, am Morgen, nicht morgen, vor Jahren, tomorrow, um 10 Uhr]
a date from an American browser:
  {type: date, locale: de-US, maybe: {"5/3": ["2027-03-05", "2027-05-03"]}}
a time:
  type: time
  is: [["14:30", ["14:30", 14.30 Uhr, um 14 Uhr 30, halb drei nachmittags, vierzehn Uhr dreißig]], ["09:30", ["9:30", halb zehn morgens, in einer halben Stunde]],
       ["20:00", [20 Uhr, abends um acht, um 8 Uhr abends]], ["23:30", [halb zwölf abends]], ["12:30", [halb eins]], ["11:00", [11 Uhr mittags]],
       ["19:45", [viertel vor acht abends, dreiviertel acht abends]], ["00:00", [Mitternacht]]]
  maybe: {halb drei: ["02:30", "14:30"], halb zwölf: ["11:30", "23:30"], fünf vor halb drei: ["02:25", "14:25"], viertel nach drei: ["03:15", "15:15"],
          um 8: ["08:00", "20:00"], "3:30": ["03:30", "15:30"], morgen um 15 Uhr: ["15:00"]}
  no_answer: [morgen, einen Moment, ich brauche einen Termin]
a name:
  type: text
  name: name
  asks: Wie heißen Sie?
  is: [[Anna Schmidt, [Anna Schmidt, ich heiße Anna Schmidt, Mein Name ist Anna Schmidt]], [Ursula von der Leyen, [Ursula von der Leyen]]]
  maybe: {Geld überweisen: [Geld überweisen], Mein Konto: [Mein Konto]}
  no_answer: [keine Ahnung, warum wollen Sie das wissen, zeig mir meinen Kontostand, Spiel Musik, danke]
a destination:
  type: text
  name: destination
  asks: Wohin möchten Sie fahren?
  is: [[Berlin, [nach Berlin, ich möchte nach Berlin, Berlin bitte]], [Frankfurt am Main, [Frankfurt am Main]]]
  no_answer: [von Berlin]
a choice:
  type: text
  choices: {Klein: s, Mittel: m, Groß: l}
  is: [[m, [mittel, die zweite, Nummer zwei, ich nehme das zweite]], [l, [die letzte, groß bitte]]]
  no_answer: [nicht groß, einen Moment]
