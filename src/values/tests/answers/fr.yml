# Model-written. See ../answers.yml for the format. Today is Tuesday 2027-03-02.
a number:
  type: float
  is: [[90.0, [quatre-vingt-dix, nonante]], [97.0, [quatre-vingt-dix-sept]], [71.0, [soixante et onze]], [80.0, [quatre-vingts]], [21.0, [vingt et un]], [200.0, [deux cents]],
       [2.5, ["2,5", deux et demi, deux virgule cinq]], [1200.5, ["1 200,50"]], [25000.0, [25k]], [1500000.0, ["1,5 million"]], [2000000000.0, [deux milliards]]]
  maybe: {environ 50: [50.0], 2 billions: [2000000000000.0], "1.500": [1.5, 1500.0]}
  no_answer: [un instant, "j'ai une question", pas 50, dix cents, 3 ou 4]
guests:
  {type: integer, name: guests, asks: "Pour combien de personnes ?", is: [[4, [quatre, nous serons quatre, pour 4 personnes, une table pour quatre]], [1, [une personne]]]}
money:
  type: EUR
  name: amount
  is: [[50, [50 euros, cinquante euros, je voudrais envoyer 50 €]], [0.5, [cinquante centimes]], [2000000, ["deux millions d'euros"]]]
  unfit: {other_currency: [50 dollars]}
  no_answer: [12 euros 5]
a date:
  type: date
  is: [["2027-03-03", [demain]], ["2027-03-02", ["aujourd'hui"]], ["2027-03-04", [après-demain, apres demain]], ["2027-04-01", [le 1er avril, le premier avril]],
       ["2027-03-05", [vendredi, 5 mars, le cinq mars 2027, 05/03/2027, vendredi 5, dans trois jours]], ["2027-03-12", [le 12, vendredi de la semaine prochaine]],
       ["2027-02-26", [vendredi dernier]], ["2027-02-28", [il y a deux jours]], ["2027-03-07", [le sept]]]
  maybe: {vendredi prochain: ["2027-03-05", "2027-03-12"], dans quinze jours: ["2027-03-16", "2027-03-17"], vendredi 14h: ["2027-03-05"]}
  no_answer: [pas demain, à 14h]
a time:
  type: time
  is: [["14:30", ["14:30", 14h30, à 14 h 30, quatorze heures trente, "deux heures et demie de l'après-midi"]], ["09:00", [9h, neuf heures du matin]],
       ["12:30", [midi et demi]], ["19:45", [huit heures moins le quart du soir]], ["20:05", [vingt heures cinq]], ["23:50", [minuit moins dix]], ["10:00", [dans une heure]]]
  maybe: {trois heures et quart: ["03:15", "15:15"], à huit heures: ["08:00", "20:00"], une heure: ["01:00", "13:00"]}
  no_answer: [demain, je veux un rendez-vous]
a name:
  type: text
  name: name
  asks: Quel est votre nom ?
  is: [[Anne Martin, [Anne Martin, "je m'appelle Anne Martin", Mon nom est Anne Martin, "c'est Anne Martin"]], [Jean de La Fontaine, [Jean de La Fontaine]]]
  no_answer: [je ne sais pas, pourquoi, montre mon solde, merci]
a destination:
  {type: text, name: destination, asks: "Où allez-vous ?", is: [[Lyon, [à Lyon, je vais à Lyon]], [Le Havre, [Le Havre]]], no_answer: [depuis Lyon]}
a choice:
  {type: text, choices: {Petit: s, Moyen: m, Grand: l}, is: [[m, [moyen, le deuxième, le second]], [l, [le dernier]], [s, [le premier]]], no_answer: [une seconde, pas grand]}
