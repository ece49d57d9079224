# For a language that has no file of its own: only what is understood everywhere. See en.yml.
or: or
and: and
courtesy: ", | 🙏 | 🙂 | 😊"
question: "¿"
polarity:
  outright: "yes"
  "yes": yes | ok | okay | true | 👍 | ✅ | ✔ | 👌
  "no": no | false | 👎 | ❌
unit:
  measures: {"%": percent}
time:
  on_the_hour: h
request:
  cancel: {says: cancel | stop}
