# What a message means in each language, and when it switches to another. The texts are model-written.
#
# A text that is `unclear` is no yes, no no and no cancellation. One that `requests` is not against anything.
words:
  en:
    agrees: [yes please]
    unclear: ["yes, but", "yes and", "Yeah right.", "yeah, well", "oh well, ok", ja, oui, abbrechen, "don't cancel"]
    cancels: [cancel, "I'd like to stop", never mind, "Forget it!", "I don't want to continue"]
    repeats: [what?, could you repeat that]
    skips: ["I'd rather not say"]
    hands_over: [let me talk to a human]
    refuses: ["not block", "not block a card", "I prefer not to close it", "I don't want a loan", no loan, "no don't send money", cancel my transfer]
    requests: ["not working", "I can not block my card", "I can't log in", "don't forget to call me", where is the stop]
    asks: [and what's the rate, is it free]
  de:
    agrees: ["aber ja", "ja, aber sicher", "na klar", ja, "Ja, bitte!", ja gerne, klar, natuerlich, "Stimmt, danke", das klingt gut, einverstanden, passt, ja doch, auf jeden Fall, ok, "Das klingt 👌"]
    declines: [nein, "Nein, danke", nö, lieber nicht, doch nicht, das stimmt nicht, auf keinen Fall, nicht ok, "Ich denke nicht, nein."]
    unclear: ["ja, aber", "ja aber bitte", "na ja", "Na ja, danke", "Ja ja.", "ja, und", doch, danke, "Alles gut, danke", bitte, schon gut, nicht falsch, nicht schlecht, vielleicht, ja aber erst morgen, ja wenn es kostenlos ist, ist das ok, "ja?", guten Tag,
              jein, ja nein, kein Problem, keine Ahnung, nicht abbrechen, never mind, sure, nicht sicher]
    cancels: [abbrechen, Bitte abbrechen, stopp, vergiss es, "nein, lass es", ich möchte das abbrechen, ich habe es mir anders überlegt, brich das bitte ab]
    repeats: ["wie bitte?", kannst du das wiederholen]
    skips: [überspringen, das möchte ich nicht sagen]
    hands_over: [ich möchte mit einem Mitarbeiter sprechen]
    refuses: [ich will kein Geld überweisen, bitte nicht überweisen, keinen Wecker, Überweisung abbrechen, stell keinen Wecker]
    requests: [ich möchte Geld überweisen, ich kann mich nicht anmelden, meine Karte funktioniert nicht, vergiss nicht mich zu wecken, "I don't want a loan"]
    asks: [wie hoch ist die Gebühr, gibt es Parkplätze]
  es:
    agrees: [sí, si, "Sí, por favor", "¡Claro que sí!", vale, de acuerdo, está bien, dale, si claro, me parece bien, correcto]
    declines: ["no", "No, gracias", no gracias, claro que no, mejor no, no está bien, para nada, no estoy de acuerdo, "No lo creo. No."]
    unclear: ["ya vale", "¡Vale ya!", "venga ya", "ya está bien", "sí, pero", gracias, así está bien, si es gratis, "sí, si es correcto", si quieres, no sé, no hay problema, no está mal, no entiendo la pregunta, "¿sí?", buenos días, quizás,
              no cancelar, sí pero mañana, no tengo tiempo para eso]
    cancels: [cancelar, cancela por favor, olvídalo, "no, déjalo", quiero cancelar, ya no quiero]
    repeats: ["¿puedes repetir?", "¿qué?"]
    skips: [omitir, prefiero no responder]
    hands_over: [quiero hablar con una persona]
    refuses: [no quiero enviar dinero, no envíes dinero, cancela mi transferencia]
    requests: [quiero enviar dinero, no puedo entrar, mi tarjeta no funciona, "no, quiero enviar dinero"]
    asks: [cuánto cuesta, "¿dónde están?"]
  fr:
    agrees: [oui, "Oui, merci", "d'accord", bien sûr, bien sur, ouais, "c'est ça", "oui s'il vous plaît", tout à fait, ça marche, "c'est parfait"]
    declines: [non, "Non, merci", pas du tout, "ce n'est pas ça", je ne pense pas, bien sûr que non, "pas d'accord"]
    unclear: ["oui mais", "oui, bon", si, mais si, "c'est bon, merci", merci, ça va, "oui si c'est bon", oui mais demain, pas mal, pas faux, peut-être, je ne sais pas, pas de problème, bonjour, "c'est bon ?", ne pas annuler]
    cancels: [annuler, "annulez s'il vous plaît", laisse tomber, je veux arrêter, "j'ai changé d'avis"]
    repeats: [pouvez-vous répéter]
    skips: [passer]
    hands_over: [je veux parler à un conseiller]
    refuses: [je ne veux pas faire de virement, "n'envoyez pas d'argent", pas de virement, annule mon virement]
    requests: [je veux faire un virement, "je n'arrive pas à me connecter", ma carte ne marche pas]
    asks: [combien ça coûte, "est-ce que c'est gratuit"]
  it:
    agrees: [sì, si, "Sì, grazie", certo, va bene, "d'accordo", esatto, certo che sì, confermo, assolutamente sì]
    declines: ["no", no grazie, assolutamente no, non va bene, meglio di no, non credo, "non sono d'accordo"]
    unclear: ["sì ma", "sì, beh", grazie, assolutamente, non so, forse, sì se è gratis, si può fare domani, non è sbagliato, non male, nessun problema, buongiorno, non annullare]
    cancels: [annulla, lascia perdere, basta, voglio annullare, ho cambiato idea]
    repeats: [puoi ripetere]
    skips: [salta]
    hands_over: [vorrei parlare con un operatore]
    refuses: [non voglio inviare soldi, non inviare soldi, niente sveglia, annulla il bonifico]
    requests: [voglio inviare soldi, non riesco ad accedere, la mia carta non funziona]
    asks: [quanto costa]
  nl:
    agrees: [ja, ja graag, "Ja hoor!", zeker, klopt, prima, akkoord, dat is goed, doe maar, oke]
    declines: ["nee joh", nee, nee bedankt, nee hoor, liever niet, dat klopt niet, absoluut niet, doe maar niet]
    unclear: ["nou ja", "Nou ja.", "ja maar", bedankt, misschien, ja maar morgen, ja als het gratis is, geen idee, geen probleem, niet slecht, is dat goed, goedemorgen, niet annuleren]
    cancels: [annuleren, laat maar, stop maar, ik wil stoppen, vergeet het]
    repeats: [kun je dat herhalen]
    skips: [overslaan]
    hands_over: [ik wil een medewerker spreken]
    refuses: [ik wil geen geld overmaken, niet overmaken, de overboeking annuleren]
    requests: [ik wil geld overmaken, ik kan niet inloggen, mijn pas werkt niet]
    asks: [hoeveel kost het]
  pt:
    agrees: [sim, "Sim, por favor", claro, com certeza, pode ser, tá bom, isso mesmo, beleza, está certo]
    declines: [não, nao, "Não, obrigada", claro que não, de jeito nenhum, agora não, não está certo]
    unclear: ["sim mas", "já tá bom", obrigado, pois não, talvez, não sei, não tem problema, não está errado, sim se for grátis, "oi, tudo bem", bom dia, e, não cancelar]
    cancels: [cancelar, cancela por favor, deixa pra lá, esquece, quero cancelar, mudei de ideia]
    repeats: [pode repetir]
    skips: [pular]
    hands_over: [quero falar com um atendente]
    refuses: [não quero enviar dinheiro, nao envie dinheiro, cancela a transferência]
    requests: [quero enviar dinheiro, não consigo entrar, meu cartão não funciona]
    asks: [quanto custa]
  zh:
    agrees: [是, 是的, 好的, "好的，谢谢！", 对, 對, 可以, 没问题, 没错, 不错, 行吧, 嗯嗯, 我同意, ok谢谢]
    declines: [不, 不是, 不要, "不用了，谢谢", 不行, 不对, 我不同意, 当然不]
    unclear: ["好了好了", "行了吧", 谢谢, 你好, 好不好, 是不是, 可以吗, "好？", 不知道, 不是不行, 不好意思, 对不起, 好的但是明天, 不要取消, 好了, 没有问题, 怎么取消]
    cancels: ["不转了", "我不想买了", 取消, 算了, 算了吧, 我要取消, 请取消。]
    repeats: [请再说一遍]
    hands_over: [转人工]
    refuses: [我不想转账, 别转账, 取消转账]
    requests: [我想转账, 我不能登录, 别忘了叫我]
    asks: [手续费是多少]
  ja:
    agrees: [はい, はい、お願いします, ええ, うん, そうです, もちろんです, いいですよ, はい、大丈夫です, 了解しました, OKです]
    declines: [いいえ, いいえ、結構です, 違います, いいえ、大丈夫です, だめです, いりません, ううん]
    unclear: [大丈夫です, いいです, 結構です, ありがとうございます, そうですか, わかりません, はい、でも明日, キャンセルしないで]
    cancels: [キャンセル, キャンセルしてください, やめます, 中止]
    refuses: [送金したくないです, 送金をキャンセル]
    requests: [送金したいです, ログインできません]
  ko:
    agrees: [네, 예, "네, 맞아요", 좋아요, 응, 네 감사합니다, ㅇㅇ]
    declines: [아니요, 아뇨, 싫어요, "아니요, 괜찮아요", 안 돼요]
    unclear: [괜찮아요, 감사합니다, 글쎄요, 맞나요, 네 하지만 내일, 취소하지 마세요]
    cancels: [취소, 취소해 주세요, 그만]
    refuses: [송금하고 싶지 않아요]
    requests: [송금하고 싶어요]
  ru:
    agrees: [да, "Да, пожалуйста", конечно, хорошо, все верно, давай, не против]
    declines: [нет, "Нет, спасибо", да нет, не надо, конечно нет]
    unclear: ["да ну", "да, но", спасибо, не знаю, да ладно, может быть, да но завтра, не отменять, так]
    cancels: [отмена, отмените пожалуйста, стоп, я передумал]
    hands_over: [позовите оператора]
    refuses: [я не хочу переводить деньги, не отправляй деньги]
    requests: [я хочу перевести деньги, я не могу войти]
  uk:
    agrees: [так, "Так, будь ласка", звісно, добре]
    declines: [ні, "Ні, дякую", не треба]
    unclear: [дякую, не знаю, можливо]
    cancels: [скасувати, стоп]
    refuses: [я не хочу переказувати гроші]
  pl:
    agrees: [tak, no tak, "Tak, proszę", oczywiście, oczywiscie, jasne, zgadza się, no dobra]
    declines: [nie, "Nie, dziękuję", no nie, raczej nie, nie zgadzam się]
    unclear: ["tak ale", "no", no no, dziękuję, nie wiem, może, nie ma sprawy, nie anuluj]
    cancels: [anuluj, rezygnuję, proszę przerwać]
    refuses: [nie chcę robić przelewu]
    requests: [nie mogę się zalogować]
  cs:
    agrees: [ano, jo, "Ano, prosím", samozřejmě, urcite]
    declines: [ne, "Ne, děkuji", určitě ne, nechci]
    unclear: ["no jo", "ano, ale", "no", nevím, možná, děkuji]
    cancels: [zrušit, zrusit prosim]
    refuses: [nechci poslat peníze]
  tr:
    agrees: [evet, EVET, "Evet, lütfen", tamam, olur, tabii ki, doğru, dogru, sorun yok]
    declines: [hayır, hayir, HAYIR, "Hayır, teşekkürler", olmaz, doğru değil, kesinlikle hayır, İstemiyorum]
    unclear: [teşekkürler, belki, bilmiyorum, tamam mı, evet ama yarın, iptal etme]
    cancels: [iptal, İptal et, vazgeçtim, boş ver]
    refuses: [para göndermek istemiyorum]
    requests: [para göndermek istiyorum]
  ar:
    agrees: [نعم, "نعم، من فضلك", أكيد, اكيد, حسناً, موافق, لا مانع]
    declines: [لا, "لا، شكراً", كلا, غير موافق]
    unclear: [شكراً, ربما, لا أعرف, "نعم؟", إن شاء الله]
    cancels: [إلغاء, الغاء, توقف من فضلك]
    refuses: [لا أريد تحويل المال]
  hi:
    agrees: [हाँ, हां, जी हाँ, ठीक है, बिल्कुल, ज़रूर, haan ji, theek hai]
    declines: [नहीं, जी नहीं, "नहीं, धन्यवाद।", बिल्कुल नहीं, nahi]
    unclear: [धन्यवाद, शायद, पता नहीं, कोई बात नहीं, रद्द मत करो]
    cancels: [रद्द करें, रहने दो, cancel karo]
    refuses: [मुझे पैसे नहीं भेजना है]
  id:
    agrees: [ya, iya, "Ya, terima kasih", boleh, tentu saja, betul, tidak masalah]
    declines: [tidak, nggak, "Tidak, terima kasih", bukan, tidak usah, tak]
    unclear: ["ya sudah", terima kasih, mungkin, tidak tahu, tidak apa-apa, tidak salah, jangan batalkan]
    cancels: [batal, tolong batalkan, tidak jadi]
    refuses: [saya tidak mau kirim uang]
  vi:
    agrees: [có, vâng, dạ, vâng ạ, đúng rồi, được, đồng ý, dong y]
    declines: [không, khong, dạ không, "Không, cảm ơn", không phải]
    unclear: [cảm ơn, dung, không sao, không biết, được không, có lẽ]
    cancels: [hủy, huỷ, dừng lại, thôi]
    refuses: [tôi không muốn chuyển tiền]
  sv:
    agrees: [ja, ja tack, absolut, det stämmer, javisst]
    declines: [nej, nej tack, absolut inte, det stämmer inte]
    unclear: ["ja men", "Ja ja.", tack, jo, kanske, vet inte]
    cancels: [avbryt, glöm det]
    refuses: [jag vill inte skicka pengar]
  da:
    agrees: [ja, ja tak, selvfølgelig, selvfoelgelig, det er fint]
    declines: [nej, nej tak, ellers tak, helst ikke]
    unclear: [tak, jo, måske]
    cancels: [annuller, glem det]
    refuses: [jeg vil ikke sende penge]
  nb:
    agrees: [ja, ja takk, gjerne, det stemmer, greit]
    declines: [nei, nei takk, helst ikke]
    unclear: [takk, jo, kanskje]
    cancels: [avbryt, glem det]
    refuses: [jeg vil ikke sende penger]
  # It has no file.
  sw:
    agrees: [ok, 👍]
    unclear: [sure, never mind]
    cancels: [stop]
    requests: ["I don't want a loan"]

# The conversation is in the first of the `languages`. With `asks`, a question for a text is open.
switches:
  - languages: [en, de, es, fr, pt]
    asked_for:
      de: [auf Deutsch bitte, can we speak German?, Deutsch, German please, "Sprechen Sie Deutsch?", switch to German, "Können wir auf Deutsch weitermachen?"]
      es: [en español por favor, "¿Hablas español?", espanol]
      fr: ["en français s'il vous plaît", parlez-vous français ?]
    written_in:
      de: [Ich möchte Geld überweisen, wie hoch ist mein Kontostand, nein danke, zeige alle Termine für den Montag]
      es: [quiero enviar dinero a mi madre, "¿cuál es mi saldo?"]
      fr: [je voudrais faire un virement, "Bonjour, quel est mon solde ?"]
      pt: [eu quero enviar dinheiro]
    stays: [I want to send money, I want German, book a German restaurant, "I don't speak German", how do you say cat in French, in Italian please, danke, merci,
            Geld überweisen, send 50 to Maria de la Cruz, play Je ne regrette rien for me, 'play "ich will"', "50", ich@du.de]
  - languages: [de, en, nl]
    asked_for: {en: [English please, Englisch bitte, can we speak English, "Geht das auch auf Englisch?"], nl: [in het Nederlands graag]}
    written_in: {en: [I want to send money, "I don't speak German", what is my balance], nl: [ik wil geld overmaken]}
    stays: [ich will Geld überweisen, "ok, sorry", spiel I want to break free, was ist das, iPhone 15 Pro, "yes"]
  - languages: [en, de, es, fr, it]
    asks: What is your name?
    asked_for: {de: [auf Deutsch bitte, Deutsch bitte, can we speak German?]}
    written_in: {de: [ich heiße Anna], es: [me llamo Ana], fr: ["je m'appelle Anne"]}
    stays: [German, Deutsch, Italian please, English please, maria de la cruz, 12 rue de la Paix, an der alten Mühle 3, Unter den Linden 5, calle de los reyes 5, Mi Casa Es Tu Casa]
  - languages: [en, de]
    asks: Which language should the letter be in?
    stays: [German, in German, auf Deutsch]
  - languages: [en, zh, ja, ru, uk, ar]
    asked_for: {zh: [请说中文, 中文], ja: [日本語でお願いします], ru: [говорите по-русски]}
    written_in: {zh: [我想转账], ja: [送金したいです], ru: [мне нужно перевести деньги], uk: [мені потрібно переказати гроші], ar: [تحويل المال]}
    stays: [send 50 to 王伟, Москва, 東京]
  - languages: [en, zh, ru]
    asks: What is your address?
    written_in: {zh: [我想先看一下余额]}
    stays: [北京市朝阳区建国路88号, улица Ленина 5, Иван Петров]
  - languages: [zh, en]
    written_in: {en: [I want to send money]}
    stays: [iPhone 15, ok, 我想买 iPhone for me]
