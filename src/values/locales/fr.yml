# French. The words are model-written. See en.yml, common.yml and words.rs for what each list is for.
with_common: true
parts:
  agreeing: oui | ouais | ouai | ouaip | ouep
  declining: non | nan
  pleasant: >-
    (sil | s il) (vous | te) plaît | svp | stp | merci (beaucoup | bien | à vous | infiniment)? | je (vous | te) remercie | bonjour
    | bonsoir | salut | coucou | euh
  the: le | la | les | l
  a: un | une
  my: mon | ma | mes | notre | nos
  want: >-
    veux | voudrais | voulons | voudrions | veut | souhaite | souhaiterais | souhaitons | désire | préfère | jaimerais | aimerais
    | aimerions
  speaking: >-
    je | jai | moi | nous | vous | tu | mon | mes | notre | votre | est | cest | suis | sommes | êtes | avez | avons | peux | peut | pouvez
    | pouvons | pourriez | <want> | besoin | mappelle | ça | cela | il y a
  small: >-
    <speaking> | <the> | <a> | <my> | j | me | te | toi | on | il | elle | ce | cet | cette | ces | se | sont | être | ai | vais | faire | à
    | au | aux | de | d | du | des | en | dans | sur | avec | par | pour | et | ou | que | y | maintenant | ici | juste | donc | alors
  asking: >-
    qui | quoi | quel~ | quelle~ | comment | quand | combien | pourquoi | où (est | sont | se | puis | en) | quest ce
    | est ce (que | quil | quon) | cest quoi
  not: ne | pas | jamais | rien | aucun | aucune | ni | nai | nest
  but: mais
  stop: annule | annuler | annulez | annulation | arrête | arrêter | arrêtez | abandonne | abandonner | stoppe | stopper
  that_is: cest | c est | ce (serait | sera) | (ça | cela) (me)? (semble | paraît | a lair) | tout est
  very: très | tout à fait | vraiment | parfaitement | absolument | tout | bien
  good: bien | bon | parfait | super | génial | excellent | impeccable | nickel | top | correct | exact | juste | vrai | ok
  go_verb: >-
    envoie | envoyez | envoyer | réserve | réservez | réserver | paie | payez | payer | commande | commandez | valide | validez | valider
  undo: >-
    annul… | supprim… | effac… | retir… | enlèv… | enlever | bloqu… | désactiv… | éteins | éteindre | résili… | rembours… | ferm…
    | opposition
  next: prochain | prochaine
  past: dernier | dernière | passé | passée

telling: aujourdhui | demain | montre | aussi | très | quil
or: ou
and: et
endings: [s, x, e, er, ez]
opening: alors | bon | ben | bah | eh bien | ah | oh | hum | daccord | et | donc
grammar: où | beaucoup | plus | moins | avant | après | jusquà | depuis | sans | sauf | si | chaque | entre | environ | vers
arithmetic: moitié | demi | double | fois | plus | moins
negation: sans | sauf
idioms: un peu | une (fois | question | chose) | mille mercis | dix cents | une (table | réservation) (pour | de) | (tout | quoi de) neuf
waiting: un (moment | instant) | une seconde | deux secondes | une minute (, | svp | sil) | (attends | attendez) une minute
question: (est | sont | puis | peux | pouvez | avez | dois | faut) (ce | il | elle | ils | je | tu | vous) | y a t il
proposal: pourquoi pas | que (diriez vous | dirais tu) de | (peut on | puis je) (avoir | dire | mettre)
skipping: >-
  passer | je passe | ignorer | aucun | aucune | rien | (je nen ai | jen ai) pas | je ne? sais pas
  | je préfère (ne pas (répondre | le dire) | pas) | pas (besoin | nécessaire)
lacking: (je nai | jai)? pas de | sans
neither: (aucun | aucune) (des deux)? ,? | ni lun ni lautre
finishing: (cest | ce sera) tout | rien (dautre | de plus)? | ça ira | au revoir | à bientôt | bonne (journée | soirée)

framing:
  any:
    - >-
      (je | nous | on)? <want> | (je | on) (prends | prend | vais prendre | choisis) | il (me | nous) faut | disons | mettez | mettons
      | <that_is> | est | <the> | <a> | <my>
    - pour (moi | nous)? | et | alors | <very>? <good> | (ça)? me (va | convient) | seulement | juste | exactement | au total | en tout
  counted: nous (sommes | serons) | on (est | sera) | jai | il y (a | aura) | je cherche | avec | de | réserver | acheter | commander
  date: à partir (de | du) | je peux | je suis (libre | disponible)
  time: à | pile | précises | je peux | je suis (libre | disponible)
  contact: numéro | téléphone | portable | mobile | adresse | email | e mail | mail | courriel | de | (appelez | écrivez) moi (au | à)
related:
  - about: >-
      <guests_in_english> | personne~ | couverts | convives | voyageurs | passagers | invités | places | billets | combien (êtes | serez)
    words: >-
      personne~ | couvert~ | convive~ | voyageur~ | passager~ | invité~ | adulte~ | place~ | billet~ | (table | réservation) (pour | de)
      | nous (sommes | serons) | on (est | sera)
  - about: >-
      amount | money | payment | argent | largent | montant | somme | paiement | payer | virement | virer | envoyer | combien | prix
      | recipient | bénéficiaire
    words: argent | montant | somme | payer | virement (de)? | virer | envoyer | envoie | envoyez | transférer | verser
  - about: name | nom | prénom | appelez | appelles | qui | recipient | bénéficiaire
    words: nom | prénom | je (mappelle | m appelle | suis) | sappelle | moi cest | au nom de
  - about: <place_in_english> | ville | lieu | où | adresse | départ | pays | agence | gare
    words: >-
      de | à | au | en | depuis | vers | je (viens | pars) de | jhabite | je (suis | vis | vais | pars) | nous (sommes | allons) | aller
      | partir
opposites:
  - - words: check in | checkin | arrivée | darrivée | larrivée | jarrive | arrivez | arrival
    - words: check out | checkout | départ | departure | retour | repars | partez
  - - {words: origin | doù | (ville | gare) de départ | (viens | pars) de, leads: depuis}
    - {words: destination | où (allez | vas) | (ville | gare) darrivée, leads: vers | à}

correction:
  clear: >-
    en fait | plutôt | finalement | je voulais dire | correction | pardon | désolé | désolée | oups | je me suis (trompé | trompée)
    | à la place | (change | changez | changer | modifie | modifiez | modifier) (<the> | <my> | pour | en)?
  weak: non | mais | faux
  joining: à | au | en | par | attends | attendez
  faulting: faux | fausse | incorrect… | mauvais… | erroné… | changer | modifier | autre
  withdrawing: pas | au lieu de
  of_value: en fait | plutôt | finalement | je voulais dire
  of_heart: changé davis
  opening: en fait | finalement

polarity:
  "yes":
    - >-
      o | daccord | d accord | dac | dacc | oké | okey | entendu | bien (sûr | entendu) | sûr | certainement | absolument | évidemment
      | exactement | effectivement | en effet
    - >-
      tout à fait | carrément | volontiers | avec plaisir | affirmatif | voilà | (cest | c est) (bien)? (ça | cela) | ça (marche | roule)
      | (ça | cela) (me | nous) (va | convient) <very>* <good>?
    - >-
      <that_is> <very>* <good> (pour moi)?
      | <very>* (parfait | super | génial | excellent | impeccable | nickel | top | correct | exact | vrai) | très? bien
    - >-
      je (le)? confirme | confirmé | confirmer | jaccepte | (je suis | nous sommes) <very>? daccord | je veux bien
      | (allez | vas | allons) y | (faites | fais) le | cest parti
    - (vous avez | tu as) raison | bien sûr que oui | mais oui
  wanting: <go_verb> (le | la)? | continue | continuez | continuer | je (le | la)? (veux | prends)
  having: (jai | jen ai) <a>?
  not_having: (je nai | jai | je nen ai | jen ai) pas (de)?
  asking_if_had: avez vous | as tu | vous avez
  # "Si" answers only a negative question, and does not say which way the slot is meant.
  with_yes: >-
    ah | oh | ben | bah | bon | alors | maintenant | tout de suite | monsieur | madame | ça va | pourquoi pas
    | (pas de | sans) (problème | souci) | <that_is> | pour moi
  doing: <go_verb>
  undoing: <undo>
  object: <the> | <my> | ça | maintenant
  "no":
    - >-
      no | n | négatif | faux | incorrect | jamais | je refuse | refuser | hors de question | pas question | en aucun cas | mais non
      | (bien sûr | je (pense | crois)) que non
    - >-
      pas (du tout | maintenant | encore | vraiment | aujourdhui | pour (linstant | le moment) | cette fois | tout à fait | daccord)
      | (absolument | certainement | surtout | sûrement) pas
    - >-
      (ce nest | cest)? pas <very>? (<good> | ça) | <that_is> (faux | incorrect) | je ne? (pense | crois) pas | je ne? suis pas daccord
      | je préfère pas | (ça | cela) ne? (me)? (va | convient) pas
  unwanting: je (ne | nen)? (le | la)? veux pas | pas (besoin | la peine | nécessaire) | (ça | cela) ne? mintéresse pas
  objecting: non | nan | faux | pas (vraiment | tout à fait) | <that_is> faux
  with_no: >-
    ah | oh | ben | bah | désolé | désolée | pardon | monsieur | madame | ça (va | ira) | (cest | ce sera) tout | peut être plus tard
    | finalement | en fait
  neither: >-
    cest bon ,? merci ,? | mais bien sûr | sur | je ne? sais pas | pas (sûr | sûre) | aucune idée | pas de (problème | souci)
    | non , (allez y | vas y | oui) …*
  reservation: >-
    si | à condition | pourvu | seulement | sauf | plutôt | attends | attendez | plus tard | dabord | avant | après | quand | peut être
    | demain
  hedging: (oui | ouais) ,? (bon | ben | bah) , | ça va ,? (cest bon | bien) | cest bon ,? ça va

position:
  last: dernier | dernière
  before: <the> | option | loption | numéro | choix | \#
  after: option | choix
  glue: <the> | <a> | de | du | des | à | au | en | avec | pour

text:
  closing: (ça)? me (va | convient) | (cest | ce serait) <very>? <good>
  particles: de | du | des | la | le | les | et | en | sur | sous | lès | aux | au | van | von | ben | el | of | the
  prepositions: à | pour | dans | en | depuis | avec | vers
  name_openings: de | du
  lead_in: de | en | au | à | pour | dans | depuis | vers | est | cest | suis | mappelle | appelle | sappelle | jhabite | dire
  naming: est | cest | mappelle
  sentence: >-
    si | ou | il | ma | nimporte | peut être | aussi | très | maintenant | ici | bonjour | merci | pardon | juste | aujourdhui | demain
  request: >-
    dis | dites | donne | donnez | montre | montrez | affiche… | cherche… | trouve… | mets | mettez | mettre | fais | faites | faire
    | envoie | envoyez | envoyer | virer | payer | réserve… | achète | acheter | ouvre | ouvrir | appelle | appeler | change… | bloque…
    | supprime… | annule… | consulter | voir | aide… | rappelle… | ajoute… | joue
  no_answer: >-
    aide | attends | attendez | hum | hein | je ne? sais pas | aucune idée | peu importe | plus tard | retour | menu | rien | personne
    | au revoir | pardon | bonne question | un (moment | instant)
  abbreviations: av | bd | st | ste | dr
  in_figures: numéro | code | mot de passe | compte | carte | référence

number:
  spelt_in: fr
  respelt: {ieme: ième, premiere: première, zero: zéro, " second ": deuxième, " seconde ": deuxième}
  usual_decimals: 2
  not_spelt: uns | unes | neufs
  minus: moins
  point: virgule
  one: <a>
  nothing: rien | aucun | aucune
  and_a_half: et (demi | demie)
  fractions: {"<a>? (demi | demie)": 0.5, un quart de: 0.25}
  scales: {douzaine~: 12, k | mille: 1000, million~: 1000000, milliard~ | md~: 1000000000}
  unsure_scales: {m: 1000000, billion~: 1000000000000}
  ordinal_endings: er | re | ère | e | ème

unit:
  currencies:
    d? euro~ | deuros | eur: [EUR]
    de? dollar~: [USD, CAD, AUD]
    dollar~ canadien~ | cad: [CAD]
    usd: [USD]
    de? livre~ sterling | gbp: [GBP]
    de? franc~: [CHF, XOF, XAF]
    franc~ suisse~ | chf: [CHF]
    franc~ cfa | fcfa: [XOF, XAF]
    dirham~: [MAD, AED]
    yen~: [JPY]
  small_change: {centime~ | cts: [EUR, CHF, CAD, USD]}
  measures:
    pour cent | pourcent: percent
    an~ | année~: {months: 12}
    mois: {months: 1}
    semaine~: {minutes: 10080}
    jour~ | nuit~: {minutes: 1440}
    heure~: {minutes: 60}
    (demi | demie) heure: {minutes: 30}
    quart dheure: {minutes: 15}
    minute~ | min: {minutes: 1}
    kilogramme~ | kilo~ | kg: {milligrams: 1000000}
    gramme~ | g: {milligrams: 1000}
    kilomètre~ | km: {millimetres: 1000000}
    mètre~: {millimetres: 1000}
    centimètre~ | cm: {millimetres: 10}
  per: par | chaque | /
  rates: {annuel…: {months: 12}, mensuel…: {months: 1}, hebdomadaire~: {minutes: 10080}}
  money: money | amount | price | argent | largent | montant | somme | prix | paiement | revenu~ | salaire | coût | budget | loyer | acompte
  scaled: centimes | milliers | millions
  counting: combien (de | d)? | en
  instruction: si | sauf | seulement | sinon | jamais | toujours | doit | convertir | arrondi…

date:
  is_day_first: true
  counts_both_ends: true
  has_day_after_weekday: true
  before_day: le
  glue: ", | - | de | du | le | la"
  days_from_today:
    aujourdhui | aujourd hui | ce (matin | soir | midi) | cet après midi: 0
    demain: 1
    après demain: 2
    hier (soir | matin)?: -1
    avant hier: -2
  weekdays: {lundi: 1, mardi: 2, mercredi: 3, jeudi: 4, vendredi: 5, samedi: 6, dimanche: 7}
  months:
    janvier | janv: 1
    février | févr | fév: 2
    mars: 3
    avril | avr: 4
    mai: 5
    juin: 6
    juillet | juil: 7
    août: 8
    septembre: 9
    octobre | oct: 10
    novembre | nov: 11
    décembre | déc: 12
  holidays: {jour de lan: [1, 1], saint valentin: [2, 14], jour de noël: [12, 25], saint sylvestre: [12, 31]}
  which: {ce: 0, <next>: 1}
  which_after: {qui vient: 0, <next>: 1, <past>: -1}
  which_week: {cette semaine: 0, semaine <next>: 1, semaine <past>: -1}
  which_month: {ce mois ci?: 0, mois <next>: 1, mois <past>: -1}
  which_year: {cette année: 0, (lannée | lan) <next>: 1, (lannée | lan) <past>: -1}
  ahead: dans
  back: il y a

time:
  named: {midi: 12, minuit: 0}
  minutes: {"(le | un)? quart": 15, demi | demie: 30, trois quarts: 45}
  minute_unit: minute~ | min
  plus: et
  minus: moins
  hour_unit: h | heure~
  on_the_hour: heure~
  whole_from: 6
  parts_of_day:
    du mat | (du | le | ce | au)? matin: morning
    (de | dans)? (laprès midi | laprem) | cet? après midi: pm
    (du | le | ce | au)? soir | en soirée: evening
    (de | dans) la nuit | cette nuit: night

request:
  endings: [ation, ement, é]
  interjection: non | bon | ben | bah | en fait | finalement | attends | attendez | pardon | désolé | désolée
  linking: et | alors | donc
  asking: où
  not_asking: pourquoi pas
  asking_whether: (est | sont) (ce | il | elle) | y a t il
  cancel:
    says: (laisse | laissez) tomber | (oublie | oubliez) (ça | tout)? | quitter | jannule | jabandonne | jarrête | ça suffit
    beside: tout | demande | opération | lopération | là
  change_of_heart:
    says: changé davis | je (ne | nen)? veux plus | ne? veux pas continuer | ne? mintéresse plus
    beside: continuer
  repeat:
    says: >-
      répète | répéter | répétez | redire | encore une fois | (quelle était | cétait quoi) la question
      | (quavez vous | vous avez | tu as) dit
    beside: question
    alone: quoi | pardon | comment | hein
  skip:
    says: passer | passe | passons | sauter | ignorer | (ne? veux pas | préfère ne pas) (répondre | le? dire)
    beside: question | étape | suivante
  handoff:
    says: humain | vraie personne | (à | avec) (une personne | quelquun) | conseiller | conseillère | opérateur | un agent | service client
    beside: parler | passez | passe | vrai
  unwanting: >-
    (veux | voulons | voudrais | souhaite | désire | mintéresse) (vraiment | surtout)? (pas | aucun | aucune)
    | (ne | nen) (veux | souhaite | mintéresse) plus | (pas | plus) besoin
  forbidding: surtout? (ne | pas de) | … pas
  # A complaint or a doubt is no refusal.
  not_forbidding: >-
    peux | peut | pouvons | arrive | narrive | marche | fonctionne | est | nest | cest | suis | ai | nai | jai | sais | trouve | vois
    | comprends | reçu | reçois | souviens | oublie… | noublie… | problème | souci | pourquoi
  undoing: <undo>
  calling_off: jannule | jarrête
  deeds:
    (<the> | <a> | <my>) … | (quand | à quelle heure | pourquoi) …*: []
    ouvrir (<a> | <the> | <my> | compte) | (ouvre | ouvrez) (<a> | <my>): [open]
    fermer (<a> | <the> | <my> | compte) | (ferme | fermez) (<a> | <my>) | clôturer | clôturez: [close]
    bloquer | bloquez | bloque (<a> | <the> | <my>) | geler | verrouiller | faire opposition: [block]
    débloquer | débloquez | débloque | dégeler | déverrouiller | lever (le blocage | lopposition): [unblock]
    activer | activez | allumer | allume: [activate]
    désactiver | désactivez | éteindre | éteins: [deactivate]
    augmenter | augmentez | augmente: [raise]
    baisser | baissez | baisse | diminuer | réduire | réduisez: [lower]
    ajouter | ajoutez | ajoute: [add]
    supprimer | supprimez | supprime | enlever | effacer: [remove]
    réserver | réservez | réserve | commander | prendre un? (rendez vous | rdv): [book]
    annuler | annulez | annule | résilier | résiliez | décommander: [cancel, unsubscribe]
    déposer | déposez: [deposit]
    retirer | retirez: [withdraw]
    acheter | achetez | achète: [buy]
    vendre | vendez | vends: [sell]
    abonner | mabonner | sabonner | souscrire | minscrire | sinscrire: [subscribe]
    désabonner | désinscrire: [unsubscribe]

naming:
  kinds: numéro | code | valeur | de
  stating: est | cest | en | par
  in_english:
    mot de passe | mdp: [password, passphrase, passcode]
    code (secret | confidentiel): [pin]
    carte (bancaire | bleue)?: [card]
    compte: [account, iban]
    naissance | anniversaire: [birth, birthday, birthdate, dob]
    adresse | ladresse: [address]
    revenu~ | salaire: [income, salary]

switching:
  cue: en | parl… | écri… | répond… | pass… | chang… | continu… | langue
  beside: plutôt | revenir | possible | puis | pourrait | quon | mieux
  topics: langue~ | parlez | parles | tradu… | nationalité | cuisine | restaurant | cours | matière | apprendre
