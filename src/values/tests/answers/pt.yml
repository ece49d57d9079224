# Model-written. See ../answers.yml for the format. Today is Tuesday 2027-03-02.
a number:
  type: float
  is: [[21.0, [vinte e um, vinte e uma]], [342.0, [trezentos e quarenta e dois]], [2.5, ["2,5", dois e meio]], [1000.0, ["1.000", mil]], [2500.0, [dois mil e quinhentos]], [6.0, [meia dúzia]],
       [25000.0, [25 mil]], [1000000.0, [um milhão, um milhao]], [500000.0, [meio milhão]], [2000000000.0, [2 bilhões, 2 mil milhões]]]
  maybe: {uns 50: [50.0], "1,500": [1.5, 1500.0]}
  no_answer: [um momento, tenho uma dúvida, não 50, um bilião, 3 ou 4]
guests:
  {type: integer, name: guests, asks: Para quantas pessoas?, is: [[4, [quatro, somos quatro, para 4 pessoas, uma mesa para quatro]], [1, [uma pessoa]], [2, [duas pessoas]]]}
money:
  type: BRL
  name: amount
  is: [[50, [50 reais, cinquenta reais, quero enviar R$ 50]], [1200.5, ["R$ 1.200,50"]], [20.5, [vinte reais e cinquenta centavos]]]
  unfit: {other_currency: [50 euros]}
a date:
  type: date
  is: [["2027-03-03", [amanhã, amanha]], ["2027-03-04", [depois de amanhã, quinta]], ["2027-04-01", [primeiro de abril, 1º de abril]], ["2027-03-08", [segunda-feira, na segunda]],
       ["2027-03-05", [sexta, 5 de março, dia cinco de marco de 2027, 5/3, "sexta, dia 5", daqui a três dias]], ["2027-03-12", [dia 12, sexta da semana que vem]],
       ["2027-02-26", [sexta passada]], ["2027-02-28", [há dois dias]]]
  maybe: {próxima sexta: ["2027-03-05", "2027-03-12"], daqui a quinze dias: ["2027-03-16", "2027-03-17"]}
  no_answer: [de manhã, amanhã não, há anos]
a time:
  type: time
  is: [["14:30", ["14:30", 14h30, às 14h30, duas e meia da tarde]], ["09:00", [às nove da manhã, 9 horas da manha]], ["12:30", [meio-dia e meia]],
       ["19:45", [quinze para as oito da noite]], ["13:00", [uma da tarde]]]
  maybe: {às três e dez: ["03:10", "15:10"], 8h: ["08:00", "20:00"]}
  no_answer: [amanhã, quero uma consulta]
a name:
  type: text
  name: name
  asks: Qual é o seu nome?
  is: [[Ana da Silva, [Ana da Silva, me chamo Ana da Silva, Meu nome é Ana da Silva, sou a Ana da Silva]]]
  no_answer: [não sei, por quê, mostra o meu saldo, obrigada]
a destination:
  {type: text, name: destination, asks: "Para onde quer ir?", is: [[São Paulo, [São Paulo, para São Paulo, quero ir para São Paulo]]], no_answer: [desde São Paulo]}
a choice:
  {type: text, choices: {Pequeno: s, Médio: m, Grande: l}, is: [[m, [medio, o segundo, a segunda opção]], [l, [o último]]], no_answer: [um segundo, grande não]}
