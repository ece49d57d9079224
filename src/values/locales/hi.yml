# Hindi, in Devanagari and as it is typed in Latin letters. The words are model-written. See en.yml and common.yml for what each list is for.
with_common: true
parts:
  agreeing: हाँ | हां | हा | haan | haa | han
  declining: नहीं | नही | ना | nahi | nahin | nhi
  pleasant: >-
    कृपया | प्लीज़ | प्लीज | (बहुत)? (धन्यवाद | शुक्रिया) | नमस्ते | नमस्कार | kripya | dhanyavad | dhanyawad | shukriya | namaste | please
    | thanks
  speaking: >-
    मैं | मुझे | मेरा | मेरी | मेरे | हम | आप | है | हैं | हूँ | हूं | चाहिए | चाहता | चाहती | करना | करो | करें | कीजिए | mujhe | mera
    | meri | mere | aap | hai | hain | hoon | chahiye | karna | karo | karen
  small: >-
    <speaking> | यह | इसे | वह | का | की | के | को | में | से | पर | और | या | कर | दो | दें | दीजिए | अभी | जी | ka | ki | ke | ko | mein
    | se | aur | kar | ise | ji
  asking: क्या | कौन | कैसे | कहाँ | कहां | कब | क्यों | कितना | कितने | kya | kaun | kaise | kahan | kab | kyun | kitna | kitne
  not: नहीं | नही | मत | nahi | nahin | mat
  but: लेकिन | मगर | lekin | magar
  stop: रद्द | कैंसल | कैंसिल | रोको | रोकें | radd

script: [Devanagari]
or: या
and: और
question: …* <asking>
skipping: छोड़ें | पता नहीं | नहीं है | pata nahi
finishing: बस (इतना ही)? | (और)? कुछ नहीं | अलविदा | bas
polarity:
  "yes":
    - >-
      जी | (ठीक | सही) (है)? | बिल्कुल | बिलकुल | ज़रूर | जरूर | अवश्य | ओके | पक्का | (मैं)? सहमत (हूँ | हूं)? | मंज़ूर (है)? | चलेगा
      | कर (दो | दीजिए)
    - ji | (theek | thik | sahi) (hai)? | bilkul | zaroor | jarur | pakka | chalega | kar do
  with_yes: यह | अच्छा | accha
  "no":
    - no | (बिल्कुल | बिलकुल | अभी | कभी | ठीक | सही | सहमत) (नहीं | नही) | (गलत | ग़लत) | (नहीं | नही) चाहिए | मत करो
    - (bilkul | abhi | kabhi | theek | sahi) (nahi | nahin) | galat | (nahi | nahin) chahiye | mat karo
  with_no: जी | है | यह | ji | hai
  neither: (गलत | ग़लत | galat) (नहीं | नही | nahi | nahin) …*
  reservation: अगर | यदि | सिर्फ | बाद | पहले | रुको | कल | शायद | agar | baad | pehle | ruko | kal | shayad
text:
  no_answer: पता नहीं | मदद | रुको | pata nahi
request:
  asking: …* <asking>
  cancel: {says: बंद (करो | करें | कर) | रहने (दो | दें | दीजिए) | छोड़ो | band karo | rehne do | chhodo, beside: सब}
  repeat: {says: दोहराएं | दोहराओ | फिर से | phir se, beside: बोलो | बोलिए | कहिए | bolo}
  handoff: {says: इंसान | एजेंट | प्रतिनिधि | insaan | agent, beside: किसी | बात | करनी | कराओ | baat | karni}
  unwanting: >-
    (नहीं | नही) (चाहिए | चाहता | चाहती | करना | भेजना) | …ना (नहीं | नही) | मत
    | (nahi | nahin) (chahiye | chahta | chahti | karna | bhejna) | mat
  calling_off: …* <stop>
  undoing: हटा… | बंद | ब्लॉक | वापस | मिटा…
switching:
  cue: में | mein | me
  beside: बात | बोलो | बोलिए | जवाब | baat | bolo
  topics: भाषा | अनुवाद
