# Added to each file that says `with_common`. See en.yml for how patterns are written and what each list is for.
#
# Such a file has to define these parts:
#   agreeing, declining   The plain words for yes and for no.
#   pleasant              Please, thanks and greetings.
#   small                 Words that say nothing of a message's subject: articles, pronouns, "want". Never a negation.
#   speaking              Words that only a sentence has, and no name or address: "I", "my", "is", "would".
#   asking                How a question for information starts.
#   not                   Negations.
#   but                   "But".
#   stop                  The verbs that call something off.
parts:
  # Slots are often named in English, whatever their users speak.
  guests_in_english: people | persons | guests | passengers | travellers | travelers | seats | tickets | party size
  place_in_english: city | town | location | address | destination | origin | country | station | airport | branch

telling: <speaking> | <asking> | <not> | <agreeing> | <declining> | ok | okay | hi | hey | sorry
courtesy: ", | , \\) | 🙏 | 🙂 | 😊 | 😀 | ❤ | <pleasant>"
opening: <agreeing> | ok | okay
grammar: <small> | <asking> | <not> | <but>
negation: <not>
question: <asking>
finishing: <declining>
skipping: <declining>
polarity:
  outright: <agreeing> | yes
  "yes": <agreeing> | yes | ok | okay | true | 👍 | ✅ | ✔ | 👌
  "no": <declining> | false | 👎 | ❌
  undoing: <stop>
  reservation: \? | <declining> | <not> | <but>
text:
  closing: <pleasant>
  sentence: <speaking> | <asking> | <not> | <but>
  no_answer: <asking> | <stop>
unit:
  measures: {"%": percent}
  scaled: cents | pence | hundreds | thousands | millions | fraction
  instruction: if | unless | only | otherwise | true | false | never | always | must | convert | converted | format | multiply | divide
time:
  on_the_hour: h
request:
  filler: <small> | <pleasant>
  pleasantry: <pleasant>
  interjection: ok | okay | sorry | <declining> ,
  but: <but>
  agreeing: <agreeing>
  asking: <asking>
  cancel: {says: cancel | stop | <stop>, unless: <asking>}
  handoff: {unless: <asking>}
  undoing: <stop>
  calling_off: <stop>
  not_calling_off: <not>
