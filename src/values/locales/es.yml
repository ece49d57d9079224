# Spanish. The words are model-written. See en.yml, common.yml and words.rs for what each list is for.
with_common: true
parts:
  agreeing: sí | sii | sip | sep
  declining: no | nop | nope | nel
  pleasant: >-
    por favor | porfa | porfavor | (muchas | muchísimas | mil)? gracias | te lo agradezco | muy amable | hola | buenas (tardes | noches)?
    | buenos días | buen día | eh | em
  the: el | la | los | las
  a: un | una
  my: mi | mis | nuestro | nuestra
  want: quiero | queremos | quisiera | quisiéramos | querría | quería | necesito | necesitamos | deseo | prefiero | (me | nos) gustaría
  speaking: >-
    yo | me | <my> | nos | tú | te | usted | es | soy | somos | está | estoy | están | hay | tengo | tiene | tienes | puedo | puede | puedes
    | podemos | podría… | <want> | gustaría | llamo | esto | eso
  small: >-
    <speaking> | <the> | <a> | unos | unas | lo | le | se | su | sus | este | esta | ese | esa | son | ser | he | ha | voy | vamos | a | al
    | de | del | en | con | por | para | sobre | y | o | que | ya | ahora | aquí | solo | pues
  asking: ¿ | qué | quién | quiénes | cuál | cuáles | cómo | dónde | adónde | cuándo | cuánto~ | cuánta~ | por qué
  not: no | nunca | jamás | ni | nada | ningún | ninguno | ninguna | tampoco
  but: pero | sino
  stop: >-
    cancela | cancelar | cancele | cancelo | cancélalo | cancelarlo | cancélala | anula | anular | anule | anúlalo | detener | detén
    | aborta | abortar
  that_is: (eso | esto | todo | así)? (es | está | sería | estaría) | (me | nos) (parece | va | viene) | suena
  very: muy | todo | totalmente | completamente | absolutamente | bastante
  good: bien | perfecto | perfecta | genial | estupendo | excelente | fenomenal | correcto | correcta | exacto | cierto | fantástico
  go_verb: >-
    envía | envíalo | enviar | envíe | mándalo | reserva | resérvalo | reservar | paga | págalo | pagar | cómpralo | pídelo | transfiere
  undo: >-
    cancel… | anul… | borr… | elimin… | quit… | bloque… | desactiv… | apag… | devol… | cerrar | cierra | (dar | darme) de baja
  next: próximo | próxima
  this: este | esta

telling: me llamo | hoy | mañana | dime | hacer | saber | también | muy | vale
or: o
and: "y"
or_before: {o… | ho… | 8…: u}
and_before: {i… | hib… | hid… | hig… | hij… | hil… | him… | hin… | hip… | his… | hit…: e}
endings: [s, e, ar, er, ir, a, o]
opening: bueno | pues | vale | claro | ah | oh | mm | mmm | entonces | y
grammar: mucho~ | más | menos | hasta | desde | antes | después | sin | excepto | si | cada | entre | unos | unas | casi
arithmetic: mitad | medio | doble | veces | más | menos
negation: sin | excepto | salvo
idioms: >-
  un poco | una (vez | pregunta | cosa) | mil gracias | una (mesa | reserva) (para | de) | hace (días | semanas | meses | años)
  | en (días | semanas | minutos)
waiting: un (momento | momentito | segundo) | (dame | espera) un minuto | un minuto (, | por favor)
proposal: ¿? (qué tal | puede ser | podría ser | podemos (hacer | poner)) | que (sea | sean)
skipping: >-
  omitir | saltar | paso | ninguno | ninguna | nada | no (tengo | sé | lo sé | aplica | hace falta) (uno | una | ninguno | ninguna)?
  | prefiero no (decirlo | responder)?
lacking: no tengo | sin
neither: (ninguno | ninguna) (de (los | las) dos | de (ellos | ellas))? ,?
finishing: nada (más)? | (eso)? es todo | eso sería todo | ya está | adiós | hasta (luego | pronto) | chao | chau

framing:
  any:
    - >-
      <want> | digamos | pongamos | pon | ponga | elijo | es | son | sería | serían | será | serán | <the> | <a> | <my>
      | para (mí | nosotros)? | y | entonces
    - <that_is>? <very>? <good> | vale | solo | solamente | exactamente | en total | mejor
  counted: somos | seremos | seríamos | vamos a ser | tengo | tenemos | hay | busco | con | de | reservar | comprar | pedir
  date: día | puedo | podemos | a partir (de | del)
  time: a | en punto | puedo | podemos
  contact: >-
    número | teléfono | móvil | celular | correo (electrónico)? | email | e mail | mail | dirección | de | (llámame | escríbeme) (al | a)
related:
  - about: <guests_in_english> | persona~ | comensales | huéspedes | pasajeros | invitados | plazas | entradas | cuántos
    words: >-
      persona~ | comensales | huéspedes | pasajero~ | invitado~ | adulto~ | plaza~ | entrada~ | somos | seremos
      | (mesa | reserva) (para | de)
  - about: >-
      amount | money | payment | dinero | importe | cantidad | monto | pago | pagar | transfer… | enviar | cuánto | precio | recipient
      | destinatario
    words: >-
      dinero | importe | cantidad | monto | pagar | pago | transferir | transfiere | enviar | envía | envíale | envíaselo | mandar | manda
  - about: name | nombre | llama | llamas | quién | recipient | destinatario
    words: nombre | me llamo | se llama | soy | a nombre de
  - about: <place_in_english> | ciudad | lugar | dónde | adónde | dirección | destino | origen | país | sucursal
    words: >-
      de | en | a | desde | hacia | (soy | vengo | salgo) de | vivo | vivimos | estoy | estamos | voy | vamos | ir | viajar | volar | salgo
opposites:
  - - words: check in | checkin | llegada | llego | llegamos | llega | arrival | ida | recogida
    - words: check out | checkout | salida | departure | vuelta | regreso | devolución
  - - {words: origin | origen | (de | desde) (dónde | qué), leads: desde}
    - {words: destination | destino | adónde | a (dónde | qué), leads: a | hacia}

correction:
  clear: >-
    en realidad | mejor (dicho)? | (quise | quería) decir | corrijo | perdón | perdona | disculpa | me (equivoqué | he equivocado) | ups
    | que (sea | sean) | (cambia | cambiar | cambie) (<the> | <my> | a)? | cámbialo | cámbiala | qué tal
  weak: no | pero | mal
  joining: a | al | por | en | espera | sino
  faulting: mal | incorrect… | equivocad… | cambiar | cambia | otro | otra
  withdrawing: no | en (vez | lugar) de
  of_value: en realidad | mejor | quise decir | que (sea | sean)
  of_heart: (cambié | he cambiado) de (opinión | idea)
  opening: en realidad

polarity:
  "yes":
    - >-
      s | vale | claro | claro que sí | que sí | por supuesto | desde luego | de acuerdo | dale | venga | va | sale | órale | okey | bueno
      | seguro | sin duda
    - >-
      así es | eso es | efectivamente | en efecto | exactamente | afirmativo | verdadero | (es)? verdad | obvio | definitivamente | adelante
      | hazlo | hágalo | listo
    - >-
      <that_is>? <very>* <good> (así | para mí)? | (lo)? (confirmo | acepto) | confirmado | confirmar | (estoy | estamos) <very>? de acuerdo
      | me (sirve | vale | parece)
    - tiene~ razón | trato hecho | con (mucho)? gusto
  wanting: <go_verb> | continúa | continuar | sigue | (lo | la)? quiero
  having: (lo | la)? tengo (<a> | uno)?
  not_having: no (lo | la)? tengo (ninguno | ninguna)?
  asking_if_had: tiene | tienes
  with_yes: pues | ah | oh | entonces | ahora | ya | señor | señora | cómo no | por qué no | (sin | no hay) problema | <that_is>
  doing: <go_verb>
  undoing: <undo>
  object: <the> | <my> | lo | ahora
  "no":
    - >-
      n | negativo | falso | incorrecto | nunca | jamás | para nada | en absoluto | ni (hablar | loco | loca | de broma) | de ninguna manera
      | qué va | rechazo | rechazar
    - >-
      (claro | por supuesto | creo | desde luego | me temo)? que no
      | (mejor | ahora | todavía | aún | hoy | así | prefiero | por ahora | de momento | definitivamente) no
    - >-
      (eso | así)? no <that_is> <very>? (<good> | así | eso | verdad) | <that_is> (mal | incorrecto | falso) | no (lo)? creo
      | no (estoy)? de acuerdo | (estoy)? en desacuerdo
    - no (lo)? (acepto | confirmo | hagas) | no me (sirve | parece)
  unwanting: no (lo | la)? (quiero | necesito) | no me interesa | no (hace falta | es necesario)
  # Without its comma, "no" only negates the verb.
  objecting: no , | incorrecto | <that_is> (mal | incorrecto)
  with_no: >-
    pues | ah | oh | lo siento | perdón | señor | señora | estoy bien | así está bien | por ahora | de momento
    | (quizás | tal vez) (luego | más tarde) | (eso)? es todo
  # Typed without its accent, "sí" is also "if".
  neither: >-
    así está bien (,? gracias)? ,? | sí sí claro | ya | no (lo)? sé | no estoy (seguro | segura) | no (hay problema | importa | entiendo)
    | no (es | está) (mal | incorrecto | falso) …* | (sí | vale | ok | bueno | claro) , si (es | está | todo | me) …*
    | no , (adelante | hazlo | sí) …*
  reservation: >-
    … si | siempre que | con tal | solo | excepto | salvo | aunque | espera | luego | más tarde | primero | antes | después | cuando
    | quizá~ | tal vez | mañana
  hedging: ya ,? (vale | claro | está bien) | (vale | venga | está bien) ya | sí ,? ya ,

position:
  last: último | última
  before: <the> | opción | número | \#
  after: opción
  glue: <the> | <a> | de | del | a | al | en | con | para

text:
  closing: (está | estaría | me va | me viene) <very>? bien
  particles: de | del | la | las | los | el | y | e | da | do | dos | van | von | of | the
  prepositions: a | para | en | desde | con
  name_openings: de
  lead_in: de | a | para | en | desde | hacia | es | soy | llamo | llama | decir
  naming: es | llamo | llama
  sentence: >-
    si | o | algo | cualquier… | quizá~ | tal vez | también | muy | ahora | aquí | hola | gracias | favor | perdón | solo | hoy | mañana
  request: >-
    dime | dame | muestra… | muéstrame | busca… | pon | ponme | poner | haz | hacer | envía… | manda… | transf… | paga | pagar | reservar
    | compra… | abre | abrir | llama | llamar | cambia… | bloquea… | borra… | cancela… | consulta… | ver | ayuda… | recuérdame | añade
    | agrega… | reproduce | cuéntame
  no_answer: >-
    ayuda | espera | mm | mmm | eh | no (lo)? sé | ni idea | da igual | cualquiera | luego | atrás | menú | nada | nadie | adiós | perdón
    | buena pregunta | un (momento | segundo)
  abbreviations: sr | sra | dr | av | avda | jr
  in_figures: número | código | clave | contraseña | cuenta | tarjeta | referencia

number:
  spelt_in: es
  respelt: {" segundo ": segunda, " veintiún ": veintiuno, " veintiun ": veintiuno, septim: séptim, " decimo ": décimo, " decima ": décima}
  usual_decimals: 2
  not_spelt: unos | unas | cientos | miles | …eavo~ | …ntavo~ | cuartos
  minus: menos
  point: coma | punto
  one: <a>
  couple: un par de?
  nothing: nada | ninguno | ninguna
  and_a_half: y (medio | media)
  fractions: {medio | media: 0.5, un cuarto de: 0.25}
  scales: {docena~: 12, k | mil: 1000, millón | millones: 1000000, mil millones: 1000000000, billón | billones: 1000000000000}
  unsure_scales: {m | mill: 1000000}
  ordinal_endings: º | ª | ° | ro | er

unit:
  currencies:
    de? euro~ | eur: [EUR]
    de? (dólar | dólares): [USD, CAD, AUD]
    usd: [USD]
    de? peso~: [MXN, ARS, CLP, COP, UYU, DOP]
    de? libra~ (esterlina~)? | gbp: [GBP]
    soles: [PEN]
    quetzales: [GTQ]
    reales: [BRL]
    franco~ (suizo~)?: [CHF]
    yenes: [JPY]
  small_change: {céntimo~ | centavo~: [EUR, USD, MXN, ARS, COP, PEN]}
  measures:
    por ciento: percent
    año~: {months: 12}
    mes | meses: {months: 1}
    semana~: {minutes: 10080}
    día~ | noche~: {minutes: 1440}
    hora~: {minutes: 60}
    media hora: {minutes: 30}
    cuarto de hora: {minutes: 15}
    minuto~ | min: {minutes: 1}
    kilogramo~ | kilo~ | kg: {milligrams: 1000000}
    gramo~ | g: {milligrams: 1000}
    kilómetro~ | km: {millimetres: 1000000}
    metro~: {millimetres: 1000}
    centímetro~ | cm: {millimetres: 10}
  per: al | a la | por | cada | /
  rates: {anual…: {months: 12}, mensual…: {months: 1}, semanal…: {minutes: 10080}}
  money: >-
    money | amount | price | dinero | importe | cantidad | monto | precio | pago | ingreso~ | sueldo | salario | coste | presupuesto
    | alquiler
  scaled: céntimos | centavos | miles | millones
  counting: cuánto~ | cuánta~ | en
  instruction: si | solo | nunca | siempre | debe | convertir | convierte | redondea…

date:
  is_day_first: true
  counts_both_ends: true
  has_day_after_weekday: true
  idioms: (por | de | en | a)? la mañana | (cada | una | media) mañana
  before_day: el día? | día
  glue: ", | - | de | del | el | la"
  days_from_today:
    hoy (mismo)? | esta (mañana | tarde | noche): 0
    mañana: 1
    pasado mañana: 2
    ayer | anoche: -1
    anteayer | antier | antes de ayer: -2
  weekdays: {lunes: 1, martes: 2, miércoles: 3, jueves: 4, viernes: 5, sábado: 6, domingo: 7}
  months:
    enero | ene: 1
    febrero | feb: 2
    marzo: 3
    abril | abr: 4
    mayo: 5
    junio | jun: 6
    julio | jul: 7
    agosto: 8
    septiembre | setiembre | sep | sept: 9
    octubre | oct: 10
    noviembre | nov: 11
    diciembre | dic: 12
  holidays: {año nuevo: [1, 1], san valentín: [2, 14], nochebuena: [12, 24], día de navidad: [12, 25], nochevieja: [12, 31]}
  which: {<this>: 0, <next>: 1, pasado: -1}
  which_after: {"<next> | que viene": 1, pasado: -1}
  which_week: {esta semana: 0, "próxima semana | semana (próxima | que viene)": 1, semana pasada: -1}
  which_month: {este mes: 0, "próximo mes | mes (próximo | que viene)": 1, mes pasado: -1}
  which_year: {este año: 0, "próximo año | año (próximo | que viene)": 1, año pasado: -1}
  ahead: en | dentro de
  ago: atrás
  back: hace

time:
  named: {"(al | a | el)? mediodía": 12, "(a | a la | la)? medianoche": 0}
  minutes: {"un? cuarto": 15, media: 30}
  minute_unit: minuto~ | min
  to: para (la | las)
  plus: "y"
  minus: menos
  before_hour: a? las | a la
  on_the_hour: en punto | hs | hrs | horas
  parts_of_day:
    am | a , m | (de | en) la madrugada: am
    (de | por | en) la mañana | esta mañana: morning
    del mediodía: midday
    pm | p , m | (de | por | en) la tarde | esta tarde: pm
    (de | por | en) la noche | esta noche: night

request:
  endings: [ción, cion, ad]
  interjection: bueno | vale | mejor | en realidad | espera | perdón | mira
  linking: y | entonces
  not_asking: ¿? (qué tal | por qué no | puede ser) | que (sea | sean)
  cancel:
    says: >-
      basta | alto | salir | terminar | olvídalo | olvídelo | olvídate | olvida (eso | todo) | déjalo (así | estar)? | déjelo | dejémoslo
      | para ya
    beside: todo | proceso | operación | solicitud
    alone: para | parar | pare
  change_of_heart:
    says: (cambié | he cambiado) de (opinión | idea) | ya no (lo | la)? (quiero | necesito | me interesa) | no quiero (seguir | continuar)
    beside: seguir | continuar
  repeat:
    says: repite | repetir | repítelo | repetirlo | repita | otra vez | (qué | cómo) (dijiste | has dicho | dijo) | cuál era la pregunta
    beside: pregunta | dilo
    alone: qué | cómo | mande
  skip:
    says: omitir | omite | saltar | salta | sáltate | (prefiero no | no quiero) (decir | decirlo | responder | contestar)
    beside: pregunta | paso
  handoff:
    says: humano | persona real | con (una persona | alguien) | agente | operador | operadora | asesor | representante | atención al cliente
    beside: hablar | pásame | ponme | comunícame | real
  unwanting: >-
    no (lo | la | le | me | nos)? (quiero | queremos | quisiera | necesito | necesitamos | deseo | interesa | hace falta) | no es necesario
  forbidding: (mejor | ya)? (no | nunca) …
  # A complaint or a doubt is no refusal.
  not_forbidding: >-
    puedo | puede | podemos | pude | funciona | va | es | está | estoy | he | ha | han | hay | tengo | tiene | sé | encuentro | veo
    | entiendo | llega | llegó | recibí | recibo | recuerdo | acuerdo | olvides | olvidar | deja | aparece | consigo | logro | reconozco
    | gracias
  none_of: nada de
  undoing: <undo>
  deeds:
    (<the> | <a> | <my>) … | (cuándo | a qué hora | por qué | quién) …*: []
    abrir (<a> | <the> | <my> | otra | cuenta) | (abre | abra) (<a> | <my>) | abrirme: [open]
    cerrar (<a> | <the> | <my> | cuenta) | (cierra | cierre) (<a> | <my>): [close]
    bloquear | bloquearla | bloquea | bloquee | congelar | congela: [block]
    desbloquear | desbloquearla | desbloquea | desbloquee | desbloqueo | descongelar | descongela | quitar el bloqueo: [unblock]
    activar | activa | habilitar | encender | enciende: [activate]
    desactivar | desactiva | deshabilitar | apagar | apaga: [deactivate]
    aumentar | aumenta | subir | sube: [raise]
    reducir | reduce | bajar | disminuir: [lower]
    añadir | añade | agregar | agrega: [add]
    eliminar | elimina | quitar | quita | borrar | borra: [remove]
    reservar | reserva <a> | agendar | pedir (<a> | cita): [book]
    cancelar | cancela | cancele | anular | anula | anule: [cancel, unsubscribe]
    depositar | deposita | ingresar dinero: [deposit]
    retirar | retira | sacar dinero: [withdraw]
    comprar | compra <a>: [buy]
    vender | vende: [sell]
    suscribir | suscribirme | suscribirse | (dar | darme | darse) de alta: [subscribe]
    desuscribirme | (dar | darme | darse) de baja: [unsubscribe]

naming:
  kinds: número | código | valor | de
  stating: es | a | por
  in_english:
    contraseña | clave: [password, passphrase, passcode, pin]
    tarjeta: [card]
    cuenta: [account, iban]
    nacimiento | cumpleaños: [birth, birthday, birthdate, dob]
    dirección: [address]
    ingreso~ | sueldo | salario: [income, salary]

switching:
  cue: en | habl… | háblame | escrib… | respond… | contesta… | cambi… | sigamos | seguir | continuar | idioma
  beside: mejor | volver | pasar | posible
  topics: idioma~ | lengua~ | habla… | traduc… | nacionalidad | cocina | comida | restaurante | curso | clase | asignatura | aprender
