# The English that answers are read with.
#
# A pattern is over whole tokens, in lower case and without apostrophes. `|`, `( )`, `?`, `*` and `+` work as in a
# regular expression, and `\` takes away a symbol's meaning. `cent~` also matches "cents". `N` is any numeral, `,` is any
# pause (a comma, a full stop and so on), and `<name>` is one of the parts. The longest match wins.
# `annul…` is any word that starts so, and `…` is any token. A letter with an accent also matches the letter without.
parts:
  we: i | we
  that: that | this | it | that one | this one | everything | all of that | that all | it all
  that_is: >-
    thats | its | thatd be | itd be | thatll be | itll be | everythings
    | <that> (is | was | would be | will be | should be | sound~ | look~ | seem~)
  very: very | really | so | all | just | quite | totally | absolutely | completely | perfectly | exactly | precisely | pretty | entirely
  good: >-
    good | great | fine | perfect | excellent | ideal | nice | cool | awesome | wonderful | fantastic | lovely | brilliant
    | terrific | super | splendid | superb | amazing | delightful | right | correct | accurate | acceptable | spot on
  for_me: (for | to | with | by) (me | us)
  works: work~ | suit~ | fit~ | (will | would | should) (work | do | suit)
  would_like: <we> (just | only | really | also)? (want | need | would (just | really)? (like | love | prefer) | prefer | will (just | only)? need | wanna | require | wish)
    | (id | wed) (just | really)? (like | love | prefer) | (ill | well) (just | only)? need | (im | i am | were | we are) going to need
  go_verb: >-
    do | send | book | reserve | submit | file | apply | pay | transfer | order | buy | confirm | add | place | schedule | set
    | make | take | get | try | use | play | start | accept | approve | process | finalize | finalise | complete
  it: it | that | this | them | that one | this one
  attending: <we> (can | could)? | (im | i am | were | we are) (free | available)? | (id | wed) be | book <it>? | come in?
  moving: go | going | head | heading | travel | traveling | travelling | fly | flying | send | sent | move | transfer | deliver | delivered
  dollars: dollar~ | buck~
  auxiliary: >-
    is | are | am | was | were | do | does | did | can | could | will | would | should | shall | may | might | must | has | have
    | had | isnt | arent | dont | doesnt | didnt | cant | wont | wouldnt | shouldnt | couldnt
  pronoun: i | im | ive | id | ill | me | my | we | us | our | you | your | youre | he | she | they | them | their | his | it | its | this | that | thats | there | theres
  asking: what | whats | which | who | whos | whose | whom | why | how | hows | when | whens | where | wheres
  small: >-
    a | an | the | this | that | thats | thatd | thatll | these | those | it | its | itd | itll | i | im | ive | id | ill | me | my | mine
    | myself | we | weve | wed | us | our | you | youre | youve | youd | youll | your | he | hes | him | his | she | shes | her | they
    | theyre | theyve | theyd | theyll | them | their | there | theres | here | heres | is | am | are | was | were | be | been | being | do
    | does | did | have | has | had | will | would | shall | should | can | could | may | might | must | of | to | in | on | at | for
    | from | with | by | about | as | into | and | or | so | then | if | some | any | one | what | whats | which | who | whos | how | hows
    | let | lets | like | want~ | wanna | need~ | get | got | going | gonna | user
  pleasant: please | pls | thanks | thank | thx | kindly | just | oh | ah | um | uh | hmm | well | really | very | much | now | hi | hello | hey
  not: >-
    not | never | nope | nah | neither | nor | cannot | dont | doesnt | didnt | isnt | arent | wasnt | wont | cant | couldnt | wouldnt
    | shouldnt | havent | hasnt | aint
  turning_away: dont | not | changed | skip
  asking_about: how | hows | what | whats | are | is

# A sentence with these is English. No name or address has them.
telling: >-
  <asking> | i | im | ive | id | my | we | you | your | it | its | this | that | thats | is | are | can | could | would | have | does
  | want | need | like | not | dont | cant | yes | yeah | sorry | help | cancel | today | tomorrow | send | show | tell | give | speak
or: or
and: and
# Taken off a word in this order, to compare it with another.
endings: [s, ing, ed, e]

# A message means the same without these.
courtesy:
  - ", | , \\) | 🙏 | 🙂 | 😊 | 😀 | ❤"
  - please | pls | plz | kindly | cheers | thx | ty | many thanks | much appreciated | <we> appreciate (it | that)
  - (thanks | thank (you | u)) (a lot | a bunch | a million | so much | very much | again | kindly)?
  - ah | um | uh | er | erm | hi | hello | hey | good (morning | afternoon | evening)
# Nor do these change a value that follows.
opening: oh | well | so | ok | okay | alright | all right | sure | yes | yeah | yep | yup | great | right | hmm | hm | and | (like | as) <we> said
# With one of these, an "ok" acknowledges a suggestion, and does not take it up.
thanking: thanks | thank | thx | ty | cheers | appreciate | appreciated | 🙏
# Words of a question or a description that do not say what it is about.
grammar: >-
  <auxiliary> | <pronoun> | <asking> | a | an | the | these | those | be | been | of | to | in | on | at | for | from | with
  | by | about | as | into | and | or | so | then | some | any | one | many | much | like | want~ | need~ | user~ | whether
  | but | if | unless | except | only | than | more | less | over | under | up | least | most | before | after | until | per
  | each | every | not | no | never | without
# These change a number, even where the question has them too.
arithmetic: half | double | twice | times | plus | minus
negation: >-
  not | never | neither | nor | cannot | dont | doesnt | didnt | isnt | arent | wasnt | wont | cant | couldnt | wouldnt
  | shouldnt | havent | hasnt | aint | except | without | (anything | any (day | time | one)) but | other than | apart from
# These hold no value, whatever they look like.
idioms:
  - (that | this | which | another | other | same | any | no | next | last | new | wrong | first | second | third) one
  - one (more | of | question | thing | day soon) | (a | one) (minute | min) (, | please) | 401 k | thanks a million
# Nor do these, and they pick nothing by its position.
waiting: (a | one) (moment | second | sec) | (just | wait | give me) (a | one) (minute | min) | first of all | (on | at) (first | second) (thought~ | glance)
# How a question starts, with or without its question mark.
question:
  - <asking> | is | are | does | did
  - <auxiliary> (i | we | you | he | she | they | it | this | that | there | these | those | my | your | our | the | a | an | any)
# These look like questions, and give a value.
proposal:
  - (how | what) about
  - (can | could | would | will) (you | we) please? (do | make <it> | change | switch | set | book | reserve | go with | try | use | say)
  - (can | could | may) <we> please? (have | get | make <it> | change | go with | take | do)
  - do <it> (for | on | at)
  - what if <we> (put | do | did | (make | made) <it> | (go | went) with | (change | changed) <it> to)
# The user will not, or cannot, answer a question that may be left out.
skipping: >-
  skip <it>? | pass | none | nothing | n / a | na | no | nope | nah | not (now | needed | applicable | this time | really)
  | <we>? (dont | do not) (have | use) (one | any | <it>) | <we>? (havent | have not) got (one | any) | <we> have none | no need
  | <we>? (dont | do not) know | (id | i would)? (rather | prefer) not (to? (say | answer))? | leave <it> (blank | empty | out)
  | (no | without) (one | it)
# The same, before the name of what is asked for.
lacking: no | <we>? (dont | do not) (have | use) any? | <we>? (havent | have not) got | <we> have no
# Turns down each of the values that were read back.
neither: (neither | none) (of (them | those | these) | one)? ,?
# The user needs nothing more.
finishing: >-
  no | nope | nah | nothing (else | more)? | not (now | really | today | at the moment) | (thats | that is | thatll be | that will be)
  (all | it | everything) (for (now | today))? | (im | i am | were | we are) all? (good | done | set | fine | finished) | all (done | set)
  | bye | goodbye | see you
# The user is going.
leaving: bye | goodbye | good bye | (im | i am) (done | finished) for (today | now)

# What people wrap a value in.
framing:
  any:
    - <would_like> (to (have | get | go with | go for | do | use | try | take | be)?)?
    - <we> (plan | intend | hope | like) to | (im | i am | were | we are) (going | planning) to | (<we> will | ill) be
    - (ill | i will | we will | well | lets | let us) (take | have | do | get | go with | go for | say | use | try | make it | choose | pick)?
    - <we> (choose | pick | said) | go (with | for) | make <it> | put | use | try | set <it>? | do <it>? | get (me | us)? | say
    - <that_is> | is | are | be | (would | will | should) be | (that | this) one | it | them | the | a | an | my | our | for (me | us)? | and
    - <very>? <good> <for_me>? (then | too)? | <works> (best | fine | well | great)? <for_me>? | ok | okay | best | then
    - just | only | exactly | precisely | (is | are) enough | needed | in? total | totally | altogether | in all | as well | you (have | got | offer)
  # Only beside a number that says what it counts, as in "there are 3 of us".
  counted: >-
    there (are | is | will be | would be) | theres | therell be | (im | i am | were | we are)? (looking for | interested in) | needs | <we> (have | are) | (<we> have | ive | weve) got | give (me | us) | with | has
    | (should | must) have | (look | search | searching) for | something | of them
    | (find | book | reserve | buy | purchase | order) (me | us)? | in the | of | in (my | our | the) (party | group)
  date: on | <attending>
  time: at | sharp | <attending>
  contact: >-
    number | phone | mobile | cell | telephone | email | e mail | mail | address | (you can)? (call | reach | text | ring | email
    | contact | write to) me (on | at) | send <it> to

# Where a slot or its flow speaks of one of `about`, the `words` are known too. One of `naming` beside a value says, as a word of
# the slot's name would, that the value is for that slot.
related:
  - about: >-
      people | persons | guests | travelers | travellers | passengers | riders | diners | attendees | participants | seats | tickets
      | party size | of you
    words: >-
      people~ | person~ | guest~ | traveler~ | traveller~ | passenger~ | rider~ | diner~ | attendee~ | seat~ | ticket~ | pax | adult~
      | of us | (table | party | group | ride | reservation | booking) (for | of) | book | reserve | buy | purchase | order
  - about: adult~
    words: people | person~ | of us
  - about: child | children | kid~
    words: child | children | kid~
  - about: bedroom~ | bed~ | bathroom~ | bath~ | apartment~ | flat~ | property
    words: apartment~ | flat~ | place | house | home | property | unit
  - about: bedroom~ | bed room~ | bed~
    words: bedroom~ | bed~ room~? | room~ | br
  - about: bathroom~ | bath~
    words: bathroom~ | bath~ room~?
  - about: money | amount | payment~ | pay | transfer~ | send | deposit~ | price | cost | budget | donation | gift | how much | recipient | payee
    words: >-
      money | funds | amount | payment | pay (<it> | them)? | transfer | send | wire | deposit | put down | down | spend | donate | go | <we> can
      | up front | upfront | of the (price | cost | total)
  - about: income | salary | earn | earning~ | wage~
    words: income | salary | <we>? earn | earning | <we> (make | get) | (im | i am) (on | earning | making) | gross | before tax~ | pre tax
    naming: income | salary | earn | earning | <we> make | (im | i am) making
  - about: name | named | who | recipient | payee
    words: name | (im | i am) called? | call me | named | called
  - about: >-
      city | town | location | located | place | where | address | area | destination | origin | country | region | station | airport
      | branch | street
    words: >-
      in | near | around | at | from | out of | location | home | house | (im | i am | were | we are) | <we>? live | living | located | based | (look | search) for?
      | (looking | searching) for? | find (me | us)? | check | something | somewhere | someone | one | some | place~ | area | city | town
      | here | there | <we> will be | (ill | well) be | be | to | interested in
      | (go | going | head | heading | headed | travel | traveling | travelling | fly | flying | leave | leaving | stay | staying | visit)
  - about: date | day | time | when | hour
    words: >-
      on | at | from | starting | book | reserve | schedule | make | made | be | come | <we> will be? | (ill | well) be? | there | to
      | (im | i am) (free | available)?
  - about: >-
      journey | trip | travel | traveling | travelling | flight~ | fly | bus | train | departure | depart | departing | leave | leaving
      | arrival | arrive | destination | origin | ride
    words: >-
      journey | trip | travel | traveling | travelling | flight~ | fly | flying | bus | buses | train~ | ticket~ | depart | departing
      | departure | leave | leaving | arrive | arriving | go | going | head | heading | headed | return | returning | visit | visiting
      | start | starting | destination
  - about: hotel~ | accommodation | stay | check (in | out) | reservation | room~ | house
    words: hotel~ | accommodation | stay | staying | (check | checking) (in | out) | room~ | house | reservation | booking | arrive | arriving
  - about: appointment~ | visit | reservation | booking | meeting | viewing
    words: appointment | visit | reservation | booking | meeting | table | see <it>?
  - about: pickup | pick up | collect | collection | rental | drop off
    words: pickup | (pick | picking) <it>? up | collect | rent | rental | car | vehicle | (drop | dropping) <it>? off | return
  - about: restaurant~ | food | cuisine | dinner | lunch | meal
    words: restaurant~ | eat | eating | dine | food | dinner | lunch | table
  - about: event~ | show~ | concert~ | movie~ | film~ | attraction~
    words: event~ | show~ | concert~ | movie~ | film~ | attraction~ | see | watch | attend | things to do

# A value that is said of one side is not for a slot that speaks only of the other. `leads` count in a slot's name and in a message.
opposites:
  - - words: (check | checking) in | checkin | arrive | arriving | arrival
    - words: (check | checking) out | checkout | depart | departing | departure | leave | leaving
  - - words: depart | departing | departure | leave | leaving | outbound | start | starting | (pick | picking) <it>? up | pickup
    - words: return | returning | end | ending | (drop | dropping) <it>? off | dropoff
  - - words: origin | <moving> from | from (\? | where | which | what) | departure (city | station | airport)
      leads: from
    - words: destination | <moving> to | to (\? | where | which | what) | where are you (going | heading)
      leads: to

correction:
  # One of these says that an earlier answer is to change.
  clear: >-
    actually | instead | <we> (meant | mean) (to say)? | rather | correction | oops | whoops | typo | my (mistake | bad) | scratch that
    | make (<it> | the) | (change | switch | update | adjust | correct | move) (<it> | the | my | to) | (should | needs to) be
    | what if | (how | what) about | on second thought~ | <we>? (have? changed (my | our) mind~) | change of plan~ | sorry
  # So does one of these at the start of a clause that names the answer.
  leading: change | set | update | adjust | raise | lower | increase | reduce | bump
  # These are about what was said last.
  slip: <we> (meant | mean) | oops | whoops | typo | my (mistake | bad) | correction | (that | it) should (be | have been)
  # At a yes-or-no question, so may one of these.
  weak: no | nope | nah | but | wrong
  # So may a question with one of these.
  supposing: (what | how much) would
  joining: to | wait | (im | i am) sorry | id | i would | <we> did
  # Beside nothing but a slot's name, one of these asks for its question again.
  faulting: wrong | incorrect | (not | isnt) (right | correct) | change | different | edit | update
  # The value after one of these is the one that is not wanted.
  withdrawing: not | instead of | rather than | from
  # Beside a value, each of these wants something other than what was just proposed.
  of_value: >-
    actually | instead (, | \?) | sorry ,? (<we> | id | make | just) | <we> meant | (wait | hold on | never mind) , | make (it | that | them)
    | (change | switch | adjust | move) (it | that | the (check in | check out | return | start | end)? (date~ | day | time | number | amount))
  # So does one of these by itself, and one of the next at the start of a sentence.
  of_heart: changed (my | our) mind~ | change of plan~ | (change | switch) (it | that) to
  opening: actually | on second thought~

polarity:
  "yes":
    - yes | yess | yse | y | yeah | yea | yeh | yep | yup | ya | yah | aye | sure | sure thing | ok | okay | okey | k | kk | alright | all right | true
    - 👍 | ✅ | ✔ | 👌 | confirm | confirmed | affirmative | absolutely | definitely | certainly | exactly | indeed | precisely
    - of course | for sure | by all means | agreed | approved | accepted | (its a)? deal
    - <we>? (agree | accept | approve | confirm | consent) <it>?
    - (<that_is> | sound~ | look~ | seem~ | is)? <very>* <good> (<for_me> | then)?
    - <that_is> <very>* (it | the one | confirmed | what <we> (want | wanted | need | needed | said | asked for) | better | a (deal | plan | yes))
    - <that>? <works> (<very>? (well | fine | great) | perfectly | nicely | best)? (<for_me> | me | us)? (well | fine)?
    - (you are | youre) <very>? (right | correct) | (you | youve | you have) (got | have)? (<it> | everything) (right | correct)
    - (you | youve) (got | nailed) it
    - (im | i am | were | we are) <very>? (fine | ok | okay | good | happy) with <it> | sound~ like a plan
    - (you (can | may) | lets | let us)? (go ahead | go for it | proceed | (do | confirm) <it>) | please do | <we> (do | would) | lets go
  # A yes with one of these cannot be a mere acknowledgement of some other reply.
  outright: >-
    yes | yess | y | yeah | yea | yeh | yep | yup | aye | confirm | confirmed | affirmative | go ahead | go for it | proceed | do it | please do
    | (ill | i will) take <it> | submit <it>
  # These agree too, unless the question is whether to undo something.
  wanting:
    - (you (can | may) | lets | let us)? (go ahead (and <go_verb> <it>? | with <it>) | go on | continue | carry on)
    - (you can | lets | let us | ill | i will | we will)? <go_verb> <it> | <would_like> <it>
    - (send | put) <it> in | submit
  having: (<we> (do)? have | (ive | weve) got) (a | an | one | some)?
  not_having: (<we> (dont | do not) have | <we> (havent | have not) got | <we> have no) (a | an | one | any)?
  # A question that starts so is answered in its own verb.
  echoes:
    - {asks: did you, "yes": <we> did, "no": <we> (didnt | did not)}
    - {asks: have you, "yes": <we> have, "no": <we> (havent | have not)}
    - {asks: are you, "yes": i am | we are, "no": (im | i am | were | we are) not}
    - {asks: will you, "yes": <we> will, "no": <we> (wont | will not)}
    - {asks: can you, "yes": <we> can, "no": <we> (cant | cannot)}
  asking_if_had: (do you have | have you got) any?
  # These agree only beside one of those. Alone, "that's okay" often declines.
  with_yes:
    - <that_is>? <very>* (ok | okay | alright | all right | all good) <for_me>? | no (problem | worries) | why not | then | too | well
    - (it | that) is | <we> (am | are | have | did | can | will) | now | right (now | away) | and | sir | maam | <for_me>
    - oh | hell | heck | actually | <we> said | (that | this) one | much? better | <we> love <it> | (<that_is>)? <good> news
    - (the | all the | those | that)? (details are | information is) <very>? <good> | got it | (the | those) details
  # So do these, on the same condition as `wanting`.
  doing: >-
    (you can | <would_like> to)? <go_verb> ((the | my) (reservation | booking | appointment | transfer | payment | order | purchase | application))?
  # One of these agrees only if the question and its flow both use it.
  undoing: >-
    cancel | stop | remove | delete | block | freeze | close | return | unsubscribe | disable
    | discard | decline | reject | skip | end | terminate | erase | opt out
  object: <it> | the | my | our | now
  "no":
    - no | n | nope | nah | nay | naw | negative | false | wrong | incorrect | never | no way | 👎 | ❌ | <we>? (decline | disagree | refuse)
    - (absolutely | definitely | certainly | of course | probably | better | (id | i would)? rather) not
    - not (now | right now | yet | today | really | at all | at (the moment | this time) | this time | any more | anymore | for me)
    - (<that_is>? not | <that> isnt) <very>? (right | correct | good | ok | okay | it | true | what <we> (want | wanted | said | asked for))
    - (<that_is> | (the | those | these) (details are | information is)) <very>? (wrong | incorrect)
    - <that> (doesnt | does not | wont | will not) work <for_me>?
    - (<we> think)? (ill | i will) pass (for (now | today))? | not (applying | buying | booking | ordering | going ahead) (today | now | yet)?
    - <we>? (dont | do not) (think so | agree | want to | do <it>)?
  unwanting: <we>? (dont | do not) ((want | need) (<it> | one)? | <go_verb> <it>?) | (im | i am)? not interested | not (necessary | needed) | no need
  # A sentence may follow one of these, to give a reason or to ask for something else.
  objecting: >-
    (wait ,?)? no | nope | nah | wrong | incorrect | not (quite | really | exactly | at all) | <that_is> (wrong | incorrect | not <very>? (right | correct))
  with_no:
    - oh | sorry | (im | i am) (sorry | afraid) | actually | well | maybe later | for now | right now | anyway | though
    - (im | i am | were | we are) all? (good | fine | ok | okay | set | done) | <that_is> (all | it | fine | ok | okay | alright | everything)
    - <we> (havent | have not | am not | didnt | did not | cant | wont) | im not | (it | that) (isnt | is not) | its not
  # With one of these, what starts like a yes or a no is neither.
  neither: >-
    yeah right | sure sure | not sure | (dont | do not) (know | mind | care | understand | remember) | no (idea | clue | problem | worries)
    | no , (go ahead | do it | proceed | send it | yes) | no (go ahead | yes)
  # With one of these, a yes is not the last word.
  reservation: >-
    \? | no | nope | nah | never | but | if | unless | provided | providing | assuming | as long as | only | except | although | though | however | instead | wait
    | hold on | later | first | before | after | once | until | maybe | perhaps | probably | not | dont | tomorrow | think about
  # With one of these anywhere, a yes is reserved or impatient, and so is none. The end of a message counts as a pause.
  hedging: oh well | (yes | yeah | yep | sure | ok | okay) ,? well , | yeah ,? yeah ,? (sure | right | ok | okay)

position:
  top: top | former
  middle: middle
  last: last | final | bottom | latter
  # This points to one of them, and does not say which.
  other: other
  before: the | option | number | choice | no | \#
  after: one | option | choice | button
  # Within a request, a choice may also follow one of these, and its place one of the next.
  pointing: that | this
  owning: my | our | your
  # These may come between the words of a title.
  glue: the | a | an | one | on | at | of | in | with | for
  # Among titles that are numbers.
  greatest: longest | biggest | largest | highest | maximum | max
  least: shortest | smallest | lowest | minimum
  # One of these, with nothing else but a choice, asks for it.
  favouring: >-
    (sound~ | look~ | seem~) <very>? (<good> | fun | best) | <we> (think | guess | suppose) | maybe | (go | switch) back to | then
    | <we> (really)? (like | love | fancy) (the (look | sound) of)? | it is | (show | give) (me | us) | interested in | (im | i am) interested in
  # The choice after one of these is not the one that is wanted.
  comparing: than | (something | anything | one~ | more | others) like | similar to | besides | instead of | but | forget (about)? | skip

text:
  closing: >-
    please | pls | plz | thanks | thank you | thx | cheers | (works | (would | will) (work | do) | is (fine | ok | okay)) <for_me>?
    | ((would | will | should) be | sound~ | seem~) <very>? (good | great | fine | perfect | nice | ideal | best) <for_me>?
  # The small words that a name may have.
  particles: >-
    and | of | the | for | on | upon | under | by | vs | v | de | la | le | les | du | des | del | della | da | das | do | dos | di | van | von
    | der | den | ter | ten | zu | af | al | el | bin | binti | ibn | y | e
  always_capital: i | im | ive | id | ill
  # A question may lead in to its answer with one of these.
  prepositions: to | for | in | at | on | from | under | with | about | near
  # The last words before a text that is cut from its framing.
  lead_in: >-
    to | for | in | at | on | from | near | around | is | its | thats | be | im | am | called | named | me | with | about
    | meant | mean | try | use | of | names
  # After one of these and the slot's own name, even a word in lower case is the value.
  naming: is | its | be | called | named | names
  # A text with one of these is a sentence, and no name.
  sentence: >-
    <auxiliary> | <pronoun> | <asking> | not | no | never | but | except | if | or | any | anything | something | whatever | whichever
    | same | one | maybe | too | very | please | lets | let | again | now | here | hello | hi | hey | bye | goodbye | thanks | thank
    | wrong | sorry | just | only | probably | perhaps | possibly | obviously | lol | mate
  # Verbs that a request starts with.
  request: >-
    add | adjust | answer | apply | ask | block | book | bring | buy | calculate | call | cancel | change | check | choose | clear | close
    | come | confirm | connect | convert | cook | create | decrease | define | delete | describe | dial | disable | disconnect | do
    | drop | enable | end | erase | explain | find | fix | flip | forget | freeze | get | give | go | hang | help | hold | increase
    | inform | keep | leave | let | link | list | listen | locate | lock | look | lower | make | move | need | notify | open | order
    | pair | pause | pay | phone | pick | place | play | please | put | raise | read | recommend | redeem | remind | remove | rename
    | rent | repeat | replace | report | request | reserve | reset | restore | resume | return | revert | roll | run | say | schedule
    | scrap | search | see | send | set | share | show | skip | slow | speak | speed | spell | start | stop | suggest | switch | sync
    | take | talk | tell | text | throw | toss | track | transfer | translate | try | turn | unlock | unsync | update | use | verify
    | wait | want | whisper | write
  # Alone, these are seldom what a text question is after.
  no_answer: >-
    help | wait | hmm | hm | what | why | huh | idk | dunno | whatever | anything | anyone | anywhere | sorry | bye | goodbye | lol | wtf | brb | omg
    | agent | good question | later | any | mine | <we>? (forgot | forget | cant remember)
    | back | undo | menu | maybe | me | none | nothing | nobody | unknown | same | (one | a | just a) (moment | sec | second | minute)
    | hang on | hold on | good (night | day) | go back | start over | wrong
    | (<we> have)? no idea | (im | i am)? not sure | <we>? (dont | do not) (know | understand | remember)
  # Their full stop is part of a name.
  abbreviations: inc | ltd | co | corp | jr | sr | st | bros | ave | rd
  # A question that speaks of one of these takes a bare number for its text, though a later question wants a number too.
  in_figures: >-
    number | num | nr | code | id | digit~ | pin | otp | cvv | cvc | password | passcode | secret | token | zip | zipcode | postcode | account
    | card | iban | reference | order | invoice | ticket | room | seat | phone | year | ssn

number:
  spelt_in: en
  # text2num would take these for numbers.
  not_spelt: o | ones | twos | threes | fours | fives | tens | twentys | hundreds | thousands | millions | billions | zeros
  minus: minus | negative
  point: point
  one: a | an
  # Two, or thereabouts.
  couple: a? couple of?
  nothing: none | nothing | nil | <we> (cant | cannot) really? (put | afford) anything | <we> (dont | do not) have anything (to put)?
  # Before the name of an amount, this is none of it.
  none_of: no money?
  # In percent, where a slot takes a share of another.
  shares: {half: 50, a quarter: 25, a fifth: 20, a tenth: 10}
  and_a_half: and a half
  fractions: {"half (of? a)?": 0.5, "a? quarter (of a)?": 0.25, "three quarters of a": 0.75}
  scales: {dozen: 12, hundred: 100, k | thousand | grand: 1000, lakh~: 100000, million: 1000000, crore~: 10000000, billion | bn: 1000000000}
  unsure_scales: {m | mil | mill | mn: 1000000}
  ordinal_endings: st | nd | rd | th

unit:
  # A currency's own sign and its code are known without being listed.
  currencies:
    <dollars>: [USD, CAD, AUD, NZD, SGD, HKD, TWD]
    (us | american) <dollars> | usd: [USD]
    canadian <dollars> | cad: [CAD]
    australian <dollars> | aud: [AUD]
    euro~ | eur: [EUR]
    pound~ sterling? | quid | sterling | gbp: [GBP]
    yen | jpy: [JPY]
    yuan | renminbi | rmb: [CNY]
    rupee~ | rs | inr: [INR, PKR, LKR, NPR]
    swiss? franc~ | chf: [CHF]
    peso~: [MXN, ARS, CLP, COP, PHP]
    krona | kronor | krone | kroner | kr: [SEK, NOK, DKK, ISK]
    zloty~: [PLN]
    rand: [ZAR]
    reais | r \$: [BRL]
    dirham~: [AED, MAD]
    bitcoin~ | btc: []
  small_change:
    cent~ | ¢ | c: [USD, CAD, AUD, NZD, SGD, HKD, EUR, ZAR]
    pence | p: [GBP]
    paise: [INR]
  measures:
    "% | percent | per cent | percentage": percent
    year~ | yr~: {months: 12}
    month~ | mo~: {months: 1}
    fortnight~: {minutes: 20160}
    week~ | wk~: {minutes: 10080}
    day~ | night~: {minutes: 1440}
    hour~ | hr~: {minutes: 60}
    half an? hour: {minutes: 30}
    minute~ | min~: {minutes: 1}
    kilogram~ | kilo~ | kg~: {milligrams: 1000000}
    gram~ | g: {milligrams: 1000}
    lb~: {milligrams: 453592}
    kilometre~ | kilometer~ | km~: {millimetres: 1000000}
    metre~ | meter~: {millimetres: 1000}
    centimetre~ | centimeter~ | cm: {millimetres: 10}
    mile~: {millimetres: 1609344}
  per: a | an | per | each | every | /
  rates:
    annual | annually | yearly | per annum: {months: 12}
    monthly: {months: 1}
    weekly: {minutes: 10080}
  # A number's slot holds money if it speaks of one of these.
  money: money | amount | price | payment | income | salary | earning~ | cost | budget | fee | balance | deposit | rent | donation | gift | tip
  # A slot that speaks of one of these takes a number only as it is written.
  scaled: cents | pence | hundreds | thousands | millions | fraction
  # "No deposit" is none, where "no budget" is any amount at all.
  waivable: down | downpayment | deposit | tip | donation
  # Where a slot speaks of one of these, its length of time may follow one of the next, which elsewhere would mean "more than".
  term: term | loan | mortgage | lease | repayment~ | instalment~ | installment~ | tenure
  spanning: (spread | paid)? (over | across)
  # In a question, these come before what is counted.
  counting: how (many | much) | in
  # A description with one of these does more than say what the slot is.
  instruction: >-
    if | unless | only | otherwise | true | false | not | never | always | must | convert | converted | format | multiply | divide | round
    | rounded | plus | minus | including | excluding | means | treat | set | map

date:
  glue: the | of | , | - | on | in
  days_from_today:
    today~ | tonight | this (morning | afternoon | evening) | later today: 0
    tomorrow~ | tmrw | tmr | tommorow | tomorow: 1
    day after tomorrow: 2
    yesterday~ | last night: -1
    day before yesterday: -2
  weekdays:
    monday | mon: 1
    tuesday | tue~: 2
    wednesday | wed~: 3
    thursday | thu | thur~: 4
    friday | fri: 5
    saturday | sat: 6
    sunday | sun: 7
  months:
    january | jan: 1
    february | feb: 2
    march | mar: 3
    april | apr: 4
    may: 5
    june | jun: 6
    july | jul: 7
    august | aug: 8
    september | sep | sept: 9
    october | oct: 10
    november | nov: 11
    december | dec: 12
  # The month and the day.
  holidays:
    new years day: [1, 1]
    (st | saint)? ,? valentines day: [2, 14]
    halloween: [10, 31]
    (christmas | xmas) eve: [12, 24]
    (christmas | xmas) day: [12, 25]
    boxing day: [12, 26]
    new years eve: [12, 31]
  # Before a weekday.
  which: {"this (coming | upcoming)? | coming | upcoming": 0, next: 1, last | this past | past: -1}
  which_week: {this week: 0, next week: 1, week after next: 2, last week: -1}
  which_month: {this month: 0, next month: 1, last month: -1}
  which_year: {this year: 0, next year: 1, last year: -1}
  ahead: in
  # Between a period and the day that it is counted from.
  from: on | from
  later: from (now | today) | time
  ago: ago

time:
  named: {"12? (noon | midday)": 12, "12? midnight": 0}
  minutes: {"a? quarter": 15, half: 30}
  minute_unit: minute~ | min~
  past: past | after
  to: to | till | til | before
  zero: oh | o | zero
  on_the_hour: oclock | o "? clock | h
  parts_of_day:
    am | a , m: am
    (in the | this)? morning: morning
    pm | p , m | (in the | this)? (afternoon | evening): pm
    (in the | at)? night | tonight: night

# How a request is told from a remark, a question or a refusal.
request:
  # Taken off after `endings`, where only a word's subject matters.
  endings: [ation, ly, e, "y", i, i]
  # Words that say nothing of a message's subject, and those of them that are mere courtesy.
  filler: <small> | <pleasant>
  pleasantry: <pleasant>
  interjection: ok | okay | no | actually | wait | sorry | know
  # The first of these starts a clause. Either may come before a question.
  but: but
  linking: and | so
  # A message that starts so is not cancelled by a later clause.
  agreeing: yes | yeah | yep
  # How a question for information starts, what only starts like one, and how a question for a yes or a no starts.
  asking: <asking>
  not_asking: <asking> (about | if | not)
  asking_whether: is | are | does | has
  # A message means one of these if it `says` so, and has nothing else but filler, interjections and the words `beside`. It must
  # also have one of the words `with`, if there are any, and not start with one of `unless`. Or else it is one of `alone`.
  cancel:
    says: cancel | stop | abort | quit | exit | nevermind | nvm | never mind | forget (it | that | about | the) | drop it | call it off
    beside: never | mind | forget | drop | call | off | all | everything | whole | thing | process | request
    unless: <asking_about>
  # These cancel only when they are all that is said, since a correction often follows.
  change_of_heart:
    says: changed my mind | want to (continue | go on) | anymore | any more
    beside: changed | mind | dont | not | continue | go | more | interested
    with: <turning_away>
  repeat:
    says: repeat | pardon | say (that | it)? again | come again | did you say | what was that | was the question | didnt (catch | hear) | one more time
    beside: say | said | again | come | question | last | message | didnt | catch | hear | more | time
    alone: what | huh
  skip:
    says: skip | not (say | answer | to say) | want to (say | answer | tell)
    beside: question | step | rather | prefer | not | dont | say | answer | tell
    with: <turning_away>
  handoff:
    says: human | real person | (to | with) a person | representative | operator | live agent | to an agent
    beside: real | live | person | agent | talk | speak | connect | put | through | give
    unless: <asking_about>
  # A clause refuses if it has one of these.
  unwanting: >-
    (<not> | no longer) (really | longer | even | actually | think | i | im | id)*
    (want | wanna | need | wish | interested | looking | require | planning | ready) | no need
  # So does one that starts with one of these, and has none of the next.
  forbidding:
    - no? (dont | do not | never | (let | lets) not | (i | id) rather not)
    # Before any other word, a bare "not" is more likely a complaint: "not working".
    - >-
      (no | better | just | (<we> would? | id) (want to | like to | prefer | rather | decided))? not to?
      (block | freeze | lock | unblock | unfreeze | unlock | cancel | stop | close | open | delete | remove | add | disable | activate
      | deactivate | send | transfer | pay | book | reserve | order | buy | sell | rent | change | replace | renew | subscribe | unsubscribe)
  not_forbidding: forget | know | remember | have | mind
  # So does one of these with one word after it.
  none_of: "no"
  # A flow that speaks of one of these is what a refusal asks for.
  undoing: >-
    cancel~ | cancelling | canceling | cancellation | stop~ | abort | remove~ | delete~ | block~ | freeze | disable | unsubscribe
    | lock | deactivate | close~ | return~ | refund | pause | off
  # A clause calls something off if its first word but for filler is one of these, and it has none of the next.
  calling_off: cancel | stop | abort
  not_calling_off: (a | the) stop
  # Verbs that have an opposite, in the forms that ask for it or describe it. An entry with no meaning hides what it matches: a
  # noun, a state or a complaint.
  deeds:
    (a | an | the | my | our | your | is | are | was | keep~ | stop | you keep) …: []
    (when | what time | why | who) (do | does | did | is | are | would | the | we | you) …*: []
    (open~ | opening) (a | an | my | the | our | this | another | new | up | account~): [open]
    (close~ | closing) (a | an | my | the | our | this | it | down | out | account~) | cancel (my | the | an)? account: [close]
    block~ | blocking | freeze~ | freezing | lock~ | locking: [block]
    unblock~ | unblocking | unfreeze~ | unfreezing | unlock~ | unlocking | un (block | freeze | lock): [unblock]
    (lift | remove | undo | cancel) (the | a | my)? (block | freeze | lock): [unblock]
    activate~ | activating | enable~ | enabling | (turn | switch) on: [activate]
    reactivate~ | reactivating: [activate, unblock]
    deactivate~ | deactivating | disable~ | disabling | (turn | switch) off: [deactivate]
    raise~ | raising | increase~ | increasing: [raise]
    lower~ | lowering | decrease~ | decreasing | reduce~ | reducing: [lower]
    add~ | adding: [add]
    remove~ | removing | delete~ | deleting: [remove]
    book~ | reserve~ | (order~ | schedule~) (a | an | some | another | new) | to (order | schedule): [book]
    (make~ | place~) (a | an) (appointment | booking | reservation | order): [book]
    cancel~ | cancelling | canceling | call off: [cancel, unsubscribe]
    deposit~ | depositing | pay in: [deposit]
    withdraw~ | withdrawing: [withdraw]
    buy~ | buying: [buy]
    sell~ | selling: [sell]
    subscribe~ | subscribing | sign (me)? up | opt in: [subscribe]
    unsubscribe~ | unsubscribing | opt out: [unsubscribe]

# How a message speaks of a slot by its name.
naming:
  # At the end of a name, these only say what kind of thing the slot holds.
  kinds: number | num | no | nr | code | id | value | text | amount | digits | details
  # Between the name and the value.
  stating: is | to | should be

# How another language is asked for. Its name is in names.yml.
switching:
  # Without one of these, the name has to stand alone.
  cue: in | speak | talk | write | reply | answer | respond | continue | chat | switch | change | language
  beside: back | instead | rather | prefer | better | possible | use | set | go | carry | maybe
  # At a question about one of these, the name of a language is an answer.
  topics: >-
    language~ | speak | spoken | tongue | translat… | interpreter | nationality | citizenship | cuisine | food | restaurant~ | course~
    | class | lesson~ | subject | learn | subtitle~ | edition
