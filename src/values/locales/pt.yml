# Portuguese, of Brazil and of Portugal. The words are model-written. See en.yml, common.yml and words.rs for what each list is for.
with_common: true
parts:
  agreeing: sim | simm | aham | uhum
  declining: não | nop | nope
  pleasant: >-
    por (favor | gentileza) | (se)? faz favor | pfv | pf | (muito)? (obrigado | obrigada) | obg | brigado | brigada | valeu | olá | oi
    | bom dia | boa (tarde | noite) | hum
  the: o | a | os | as
  a: um | uma
  my: meu | minha | meus | minhas | nosso | nossa
  want: quero | queremos | queria | gostaria (de)? | gostava de | preciso (de)? | precisamos (de)? | desejo | prefiro
  speaking: >-
    eu | me | mim | nós | você | vocês | vc | <my> | sou | somos | está | estou | estão | tenho | tem | temos | posso | pode | podemos
    | poderia | <want> | chamo | isso | isto
  small: >-
    <speaking> | <the> | <a> | uns | umas | se | te | lhe | seu | sua | este | esta | esse | essa | é | são | ser | vou | vamos | fazer | ao
    | à | de | do | da | dos | das | em | no | na | nos | nas | com | por | para | pra | pro | sobre | e | ou | que | já | agora | aqui | só
    | aí
  asking: >-
    o que | quem | qual | quais | como | onde | aonde | cadê | quando | quanto~ | quanta~ | por (que | quê) | porquê | que (horas | dia)
    | será que
  not: não | nunca | jamais | nem | nada | nenhum | nenhuma
  but: mas | porém
  stop: cancela | cancelar | cancele | cancelo | anula | anular | anule | parar | pare | interromper | abortar | desisto | desistir
  that_is: (isso | isto | tudo | assim)? (é | está | tá | seria | fica) | (me)? parece (me)? | soa
  very: muito | tudo | totalmente | absolutamente | super
  good: bem | bom | ótimo | óptimo | perfeito | perfeita | excelente | certo | certinho | correto | correcto | exato | exacto | legal | ok
  go_verb: envia | envie | enviar | manda | mande | mandar | reserva | reserve | reservar | paga | pague | pagar | transferir
  undo: cancel… | anul… | apag… | exclu… | elimin… | remov… | bloque… | desativ… | deslig… | devol… | encerr… | fechar
  next: próximo | próxima
  past: passado | passada
  this: este | esta | esse | essa | neste | nesta | nesse | nessa | deste | desta

telling: me chamo | hoje | amanhã | mostre | saber | também | muito
or: ou
and: e
endings: [s, e, ar, er, ir, a, o]
opening: bom | bem | então | pois | claro | ah | oh | tá | e
grammar: muito~ | mais | menos | até | desde | antes | depois | sem | exceto | cada | entre | cerca | quase
arithmetic: metade | meio | dobro | vezes | mais | menos
negation: sem | exceto
idioms: >-
  um pouco | uma (vez | pergunta | coisa | dúvida) | uma (mesa | reserva) (para | pra | de)
  | (há | faz | em) (dias | semanas | meses | anos) | (dias | semanas | meses | anos) atrás
waiting: um (momento | momentinho | instante | segundo | minutinho) | (só | espera) um minuto | um minuto (, | por favor)
proposal: que tal | pode ser | poderia ser
skipping: >-
  pular | pula | ignorar | saltar | passo | nenhum | nenhuma | nada | não (tenho | sei | precisa | se aplica) (um | uma | nenhum | nenhuma)?
  | prefiro não (dizer | informar | responder)?
lacking: não tenho | sem
neither: (nenhum | nenhuma) (dos dois | das duas | deles | delas)? ,?
finishing: nada (mais)? | mais nada | (é | era)? só isso | é (tudo | só) | tchau | adeus | até (logo | mais | breve)

framing:
  any:
    - >-
      eu? <want> | vou querer | digamos | escolho | coloca | é | são | seria | seriam | será | serão | <the> | <a> | <my>
      | (para | pra) (mim | nós)? | e | então
    - <that_is>? <very>? <good> | só | apenas | somente | exatamente | no total | ao todo
  counted: somos (em)? | seremos | vamos ser | tenho | temos | há | procuro | com | de | reservar | comprar | pedir
  date: no | na | em | dia | posso | a partir (de | do)
  time: ao | à | às | pelas | posso
  contact: número | telefone | celular | telemóvel | email | e mail | endereço | de | (liga | ligue) (para | no)
related:
  - about: <guests_in_english> | pessoa~ | hóspedes | passageiros | convidados | lugares | ingressos | bilhetes | quantos
    words: >-
      pessoa~ | hóspede~ | passageiro~ | convidado~ | adulto~ | lugar | lugares | ingresso~ | bilhete~ | somos em? | seremos
      | (mesa | reserva) (para | pra | de)
  - about: >-
      amount | money | payment | dinheiro | valor | quantia | montante | pagamento | pagar | transfer… | enviar | quanto | preço | recipient
      | destinatário
    words: dinheiro | valor | quantia | montante | pagar | transferir | transfere | enviar | envia | envie | mandar | manda
  - about: name | nome | chama | chamas | quem | recipient | destinatário
    words: nome | eu? (me chamo | chamo me | sou) | se chama | em nome de
  - about: <place_in_english> | cidade | local | lugar | onde | aonde | endereço | morada | destino | origem | país | agência
    words: de | em | no | na | desde | (sou | venho | saio) de | eu? (moro | vivo | estou | vou) | vamos | ir | viajar
opposites:
  - - words: check in | checkin | chegada | chego | chegamos | chega | arrival | ida | retirada
    - words: check out | checkout | saída | partida | departure | volta | regresso | devolução
  - - {words: origin | origem | de (onde | qual) | (venho | saio) de, leads: desde}
    - {words: destination | destino | aonde | (para | pra) (onde | qual), leads: para | pra}

correction:
  clear: >-
    na verdade | aliás | afinal | melhor | (quis | queria | quer) dizer | corrigindo | desculpa | desculpe | errei | me enganei | enganei me
    | ops | que tal | (muda | mude | mudar | troca | troque | altera | altere | alterar) (<the> | <my> | para | pra)?
  weak: não | mas | errado
  joining: para | pra | por | em | espera
  faulting: errad… | incorret… | mudar | alterar | trocar | outro | outra
  withdrawing: não | em vez de | ao invés de
  of_value: na verdade | aliás | afinal | melhor | quis dizer
  of_heart: mudei de (ideia | ideias)
  opening: na verdade | afinal

polarity:
  acknowledging: aham | uhum
  "yes":
    - >-
      s | ss | claro | claro que sim | com certeza | certeza | certamente | sem dúvida | lógico | óbvio | exatamente | isso (mesmo | aí)?
      | é isso (mesmo | aí)? | é | afirmativo | positivo
    - >-
      (é)? (verdade | verdadeiro) | beleza | blz | combinado | fechado | tá | pode (ser)? | (estou)? de acordo
      | eu? (concordo | confirmo | aceito) | confirmado | confirmar | confirma | okey
    - >-
      <that_is>? <very>* <good> (assim | (para | pra | por) mim)? | tem razão | (vai | vá) em frente | força | (acho | creio) que sim | bora
      | pode (fazer | confirmar)
  wanting: pode? <go_verb> | pode? (continuar | seguir | prosseguir) | continua | eu? quero
  having: eu? tenho <a>?
  not_having: eu? não tenho (nenhum | nenhuma)?
  asking_if_had: tem | tens | possui
  with_yes: ah | oh | então | agora | já | senhor | senhora | por que não | sem problema~ | <that_is> | por mim
  doing: pode? <go_verb>
  undoing: <undo>
  object: <the> | <my> | agora
  "no":
    - >-
      n | ñ | negativo | falso | errado | incorreto | nunca | jamais | de (jeito | modo) nenhum | de forma (alguma | nenhuma) | nem pensar
      | recuso | recusar | eu? discordo
    - (claro | acho | creio | lógico) que não | (melhor | agora | ainda | hoje | assim | prefiro | por enquanto | definitivamente) não
    - >-
      (isso | assim)? não <that_is> <very>? (<good> | isso | assim | verdade) | <that_is> (errado | incorreto | falso)
      | eu? não (concordo | aceito | confirmo | acho) | não (estou)? de acordo | não (pode ser? | faça) | isso não
  unwanting: eu? não (quero | preciso) | não (precisa | é (preciso | necessário) | me interessa | tenho interesse)
  # Without its comma, "não" only negates the verb.
  objecting: não , | errado | <that_is> (errado | incorreto)
  with_no: ah | oh | desculpa | desculpe | infelizmente | senhor | senhora | por enquanto | talvez (depois | mais tarde) | (é)? só isso
  # "Pois não" agrees in Brazil and declines in Portugal, and "tudo bem" may be a greeting.
  neither: >-
    e | (oi | olá) ,? tudo (bem | bom) ,? | tudo bom | pois (não | sim) | não sei | não tenho certeza | não (tem | há) problema | tanto faz
    | não (é | está | tá) (errado | incorreto | falso) …* | não , (pode | sim) …*
  reservation: >-
    se | desde que | contanto | só | apenas | exceto | embora | espera | depois | mais tarde | primeiro | antes | quando | talvez | amanhã
  hedging: já (está | tá) (bom | bem) | (está | tá) (bom | bem) já | ah ,? tá ,

position:
  last: último | última
  before: <the> | opção | número | \#
  after: opção
  glue: <the> | <a> | de | do | da | em | no | na | às | com | para

text:
  closing: (está | tá | seria) <very>? <good>
  particles: de | do | da | dos | das | e | del | la | van | von | of | the
  prepositions: para | pra | em | com | a
  name_openings: de | do | da
  lead_in: de | desde | para | pra | pro | em | no | na | é | sou | chamo | chama | dizer
  naming: é | chamo | chama
  sentence: >-
    se | ou | algo | qualquer | talvez | também | muito | agora | aqui | olá | oi | obrigado | obrigada | favor | desculpa | só | hoje
    | amanhã
  request: >-
    diga | diz | dá | mostra… | mostre | procura… | busca… | coloca… | põe | faz | faça | fazer | envia… | envie | manda… | transf… | paga
    | pagar | reservar | compra… | abre | abrir | liga | ligar | muda… | altera… | bloque… | apaga… | cancela… | consulta… | ver | ajuda…
    | lembre | adiciona… | toca | toque
  no_answer: >-
    ajuda | espera | hum | hein | não sei | sei lá | tanto faz | qualquer um | depois | voltar | menu | nada | ninguém | tchau | desculpa
    | boa pergunta | um (momento | instante)
  abbreviations: sr | sra | dr | av | jr | ltda
  in_figures: número | código | cep | cpf | senha | conta | cartão

number:
  spelt_in: pt
  respelt: {" uma ": um, milhao: milhão, milhoes: milhões, bilhao: bilhão, bilhoes: bilhões, setim: sétim, decim: décim}
  usual_decimals: 2
  # A "bilião" is a thousand times Brazil's "bilhão", and is often used for that too.
  not_spelt: bilião | biliões | cent | centos | non | segundos | quartos
  minus: menos
  point: vírgula
  one: <a>
  named: {meia dúzia: 6}
  nothing: nada | nenhum | nenhuma
  and_a_half: e (meio | meia)
  fractions: {meio: 0.5, um quarto de: 0.25}
  scales: {dúzia~: 12, k | mil: 1000, milhão | milhões: 1000000, bilhão | bilhões | mil milhões: 1000000000}
  unsure_scales: {m | mi: 1000000, bi: 1000000000}
  ordinal_endings: º | ª | °

unit:
  currencies:
    de? (real | reais) | r \$ | brl: [BRL]
    de? euro~ | eur: [EUR]
    de? (dólar | dólares): [USD, CAD, AUD]
    usd: [USD]
    de? libra~ | gbp: [GBP]
    de? peso~: [ARS, MXN, CLP, UYU]
    kwanza~: [AOA]
    meticais: [MZN]
    franco~: [CHF]
    iene~: [JPY]
  small_change: {centavo~ | cêntimo~: [BRL, EUR, USD]}
  measures:
    por cento: percent
    ano~: {months: 12}
    mês | meses: {months: 1}
    semana~: {minutes: 10080}
    dia~ | noite~ | diária~: {minutes: 1440}
    hora~: {minutes: 60}
    meia hora: {minutes: 30}
    minuto~ | min: {minutes: 1}
    quilograma~ | quilo~ | kg: {milligrams: 1000000}
    grama~ | g: {milligrams: 1000}
    quilômetro~ | quilómetro~ | km: {millimetres: 1000000}
    metro~: {millimetres: 1000}
    centímetro~ | cm: {millimetres: 10}
  per: por | ao | cada | /
  rates: {anual | anuais: {months: 12}, mensal | mensais: {months: 1}, semanal | semanais: {minutes: 10080}}
  money: money | amount | price | dinheiro | valor | quantia | montante | preço | pagamento | renda | salário | custo | orçamento | aluguel
  scaled: centavos | cêntimos | milhares | milhões
  counting: quanto~ | quanta~ | em
  instruction: se | apenas | senão | nunca | sempre | deve | converter | converta | arredond…

date:
  is_day_first: true
  counts_both_ends: true
  has_day_after_weekday: true
  before_day: dia
  glue: ", | - | de | do | da | no | na"
  days_from_today:
    hoje | esta (manhã | tarde | noite): 0
    amanhã: 1
    depois de amanhã: 2
    ontem: -1
    anteontem | antes de ontem: -2
  weekdays:
    segunda feira? | (2 ª | 2 a) feira: 1
    terça feira? | (3 ª | 3 a) feira: 2
    quarta feira? | (4 ª | 4 a) feira: 3
    quinta feira? | (5 ª | 5 a) feira: 4
    sexta feira? | (6 ª | 6 a) feira: 5
    sábado: 6
    domingo: 7
  months:
    janeiro | jan: 1
    fevereiro | fev: 2
    março: 3
    abril | abr: 4
    maio: 5
    junho | jun: 6
    julho | jul: 7
    agosto: 8
    setembro: 9
    outubro: 10
    novembro | nov: 11
    dezembro: 12
  holidays: {dia de ano novo: [1, 1], véspera de natal: [12, 24], dia de natal: [12, 25]}
  which: {<this>: 0, <next>: 1, último | última: -1}
  which_after: {"<next> | que vem": 1, <past>: -1}
  which_week: {<this> semana: 0, "próxima semana | semana que vem": 1, semana passada: -1}
  which_month: {<this> mês: 0, "próximo mês | mês que vem": 1, mês passado: -1}
  which_year: {<this> ano: 0, "próximo ano | ano que vem": 1, ano passado: -1}
  ahead: em | daqui a? | dentro de
  ago: atrás
  back: há | faz

time:
  named: {meio dia: 12, meia noite: 0}
  minutes: {um quarto: 15, meia: 30}
  minute_unit: minuto~ | min
  to: (para | pra) <the> | pras | pro
  plus: e
  minus: menos
  before_hour: às
  hour_unit: h | hs | hrs | hora~
  on_the_hour: em ponto | hs | hrs | hora~
  whole_from: 10
  parts_of_day:
    am | (da | de) madrugada: am
    (da | de | pela) manhã: morning
    pm | (da | de | à | pela) tarde: pm
    (da | de | à) noite: night

request:
  endings: [ção, ment, ad]
  interjection: bom | então | na verdade | afinal | melhor | espera | desculpa | desculpe | ah
  linking: e | então
  not_asking: por que não
  cancel:
    says: chega | sair | encerrar | (esquece | esqueça) | (deixa | deixe) (pra lá | para lá | estar | quieto)
    beside: tudo | operação | processo | solicitação
    alone: para
  change_of_heart:
    says: mudei de (ideia | ideias) | não (quero | preciso) mais | já não (quero | preciso) | não quero (continuar | seguir)
    beside: continuar
  repeat:
    says: repete | repetir | repita | de novo | outra vez | o que (você)? disse | qual (era | foi) a pergunta
    beside: pergunta | diga | fala
    alone: o quê | quê | como | hein | hã
  skip:
    says: pular | pula | pule | saltar | ignorar | (prefiro não | não quero) (dizer | responder | informar)
    beside: pergunta | etapa
  handoff:
    says: >-
      humano | pessoa (real | de verdade) | com (uma pessoa | alguém) | atendente | operador | operadora | assistente humano
      | apoio ao cliente
    beside: falar | passa | chama | chamar | atendimento
  unwanting: >-
    não (o | a | me)? (quero | queremos | queria | preciso | precisa | precisamos | desejo | interessa | tenho interesse)
    | não é (preciso | necessário)
  forbidding: (melhor | já | eu)? (não | nunca) …
  # A complaint or a doubt is no refusal.
  not_forbidding: >-
    posso | pode | consigo | consegui | funciona | é | está | tá | estou | foi | há | tenho | tem | sei | encontro | acho | vejo | entendo
    | entendi | chega | chegou | recebi | lembro | esque… | aparece | reconheço | obrigado | obrigada
  none_of: nada de
  undoing: <undo>
  deeds:
    (<the> | <a> | <my>) … | (quando | a? que horas | por que | quem) …*: []
    abrir (<a> | <the> | <my> | outra | conta) | (abre | abra) (<a> | <my>): [open]
    (fechar | encerrar) (<a> | <the> | <my> | conta) | (fecha | feche | encerra | encerre) (<a> | <my>): [close]
    bloquear | bloqueia | bloqueie | congelar: [block]
    desbloquear | desbloqueia | desbloqueie | desbloqueio | descongelar | (tirar | remover) o bloqueio: [unblock]
    ativar | ativa | ative | habilitar: [activate]
    desativar | desativa | desative | desabilitar: [deactivate]
    aumentar | aumenta | aumente: [raise]
    diminuir | diminua | reduzir | reduza | baixar: [lower]
    adicionar | adiciona | adicione | incluir: [add]
    remover | remova | excluir | exclua | apagar | eliminar: [remove]
    reservar | reserve | agendar | agende | marcar | marque | encomendar: [book]
    cancelar | cancela | cancele | desmarcar | desmarque | anular: [cancel, unsubscribe]
    depositar | deposite: [deposit]
    sacar | levantar dinheiro: [withdraw]
    comprar | compre: [buy]
    vender | venda (<a> | <my>): [sell]
    assinar | subscrever | inscrever: [subscribe]
    descadastrar | desinscrever: [unsubscribe]

naming:
  kinds: número | código | valor | de | do | da
  stating: é | para
  in_english:
    senha | palavra passe: [password, passphrase, passcode, pin]
    cartão: [card]
    conta: [account, iban]
    nascimento | aniversário: [birth, birthday, birthdate, dob]
    endereço | morada: [address]
    renda | salário: [income, salary]

switching:
  cue: em | fal… | escrev… | respond… | mud… | troc… | continu… | idioma | língua
  beside: melhor | voltar | possível | comigo
  topics: >-
    idioma~ | língua~ | fala | tradu… | nacionalidade | cozinha | culinária | comida | restaurante | curso | aula | disciplina | aprender
