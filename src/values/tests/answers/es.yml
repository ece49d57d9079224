# Model-written. See ../answers.yml for the format. Today is Tuesday 2027-03-02.
a number:
  type: float
  is: [[21.0, [veintiuno]], [35.0, [treinta y cinco, treinta y cinco por favor]], [2.5, ["2,5", dos y medio, dos coma cinco]], [1000.0, ["1.000", mil]], [2500.0, [dos mil quinientos]],
       [25000.0, [25 mil, 25k]], [1000000.0, [un millón, un millon]], [500000.0, [medio millón]], [2000000000.0, [2 mil millones, dos mil millones]], [1000000000000.0, [un billón]]]
  maybe: {"1,500": [1.5, 1500.0], unos 50: [50.0], un millón y medio: [1000000.0]}
  no_answer: [un momento, tengo una pregunta, mil gracias, no 50, miles, onceavo, 3 o 4]
guests:
  {type: integer, name: guests, asks: "¿Para cuántas personas?", is: [[4, [cuatro, somos cuatro personas, para 4, una mesa para cuatro]], [1, [una persona, uno, una]]]}
money:
  type: EUR
  name: amount
  is: [[50, [50 euros, cincuenta euros, quiero enviar 50 €]], [0.5, [cincuenta céntimos, cincuenta centavos]], [1000000, [un millón de euros]]]
  unfit: {other_currency: [50 pesos, 50 dolares]}
Mexican money:
  {type: MXN, locale: es-MX, is: [[1500.5, ["$1,500.50"]], [1500, ["1,500 pesos"]]]}
a date:
  type: date
  is: [["2027-03-03", [mañana, manana, para mañana]], ["2027-03-02", [hoy, esta mañana]], ["2027-03-04", [pasado mañana]],
       ["2027-03-05", [el viernes, 5 de marzo, el cinco de marzo de 2027, 5/3, viernes 5, dentro de tres días]], ["2027-04-01", [el primero de abril]],
       ["2027-03-12", [el 12, el viernes de la semana que viene]], ["2027-02-26", [el viernes pasado]], ["2027-02-28", [hace dos días]]]
  maybe: {el viernes que viene: ["2027-03-05", "2027-03-12"], en quince días: ["2027-03-16", "2027-03-17"], el viernes por la mañana: ["2027-03-05"]}
  no_answer: [por la mañana, en la mañana, a las 9 de la mañana, mañana no, hace años]
a time:
  type: time
  is: [["14:30", ["14:30", a las 14:30, a las dos y media de la tarde, "2:30 pm"]], ["09:00", [a las 9 de la mañana, por la mañana a las nueve]],
       ["20:45", [las nueve menos cuarto de la noche]], ["13:00", [a la una de la tarde]], ["00:00", [a medianoche, las doce de la noche]]]
  maybe: {a las tres y diez: ["03:10", "15:10"], "10:30": ["10:30", "22:30"], la una y media: ["01:30", "13:30"]}
  no_answer: [mañana, entre las 3 y 4, quiero una cita]
a name:
  type: text
  name: name
  asks: "¿Cómo te llamas?"
  is: [[Ana García, [Ana García, me llamo Ana García, Mi nombre es Ana García, soy Ana García]], [María de la Cruz, [María de la Cruz]]]
  no_answer: [no sé, "¿por qué?", dime mi saldo, gracias]
a destination:
  type: text
  name: destination
  asks: "¿Adónde quieres ir?"
  is: [[Madrid, [a Madrid, quiero ir a Madrid]], [La Paz, [La Paz, a La Paz]]]
  no_answer: [desde Madrid]
a choice:
  {type: text, choices: {Pequeño: s, Mediano: m, Grande: l}, is: [[m, [mediano, el segundo, la segunda opción]], [l, [el último]], [s, [pequeno]]], no_answer: [un segundo, grande no]}
