# Turkish. The words are model-written. See en.yml and common.yml for what each list is for.
with_common: true
parts:
  agreeing: evet | evt | aynen
  declining: hayır | yok | hyr
  pleasant: >-
    lütfen | (çok)? teşekkür (ederim | ederiz) | (çok)? teşekkürler | sağ (ol | olun) | sağol | sağolun | rica ederim | merhaba | selam
    | iyi (günler | akşamlar) | günaydın
  speaking: >-
    benim | bana | beni | biz | siz | …iyorum | …ıyorum | …uyorum | …üyorum | istiyoruz | isterim | lazım | adım | için | var | bu | şu
  small: <speaking> | ben | bir | o | bunu | onu | ve | veya | ile | de | da | şimdi | artık | et | edin | etmek | edelim | edebilir
  asking: ne | nedir | neden | niye | nasıl | nerede | nereye | kim | kaç | hangi
  not: değil | asla | hiç | istemiyorum
  but: ama | fakat | ancak
  stop: iptal | vazgeç | vazgeçtim | vazgeçiyorum | dur | durdur
  whether: mı | mu | mü | mısın | mısınız | musun | musunuz | mıyım | mıyız

or: veya
and: ve
question: …* (<asking> | <whether>)
skipping: atla | geç | bilmiyorum
finishing: (hepsi)? bu kadar | başka (bir şey)? yok | hoşça kal | görüşürüz
polarity:
  "yes":
    - >-
      tamam | tamamdır | tmm | olur | peki | tabii (ki)? | tabi (ki)? | tabiki | elbette | kesinlikle | doğru | doğrudur | onaylıyorum
      | onayla | onay | kabul (ediyorum)?
    - katılıyorum | uygun | uygundur | olsun | harika | süper | anlaştık | isterim | istiyorum | (sorun | sıkıntı) yok | memnuniyetle | okey
  with_yes: öyle | bu | bence | efendim | devam (et | edin)? | neden olmasın
  "no":
    - >-
      no | olmaz | asla | yanlış | istemiyorum | istemem | gerek yok | kalsın | reddediyorum | onaylamıyorum | katılmıyorum
      | kabul etmiyorum | sanmıyorum
    - (doğru | uygun | şimdi | öyle | tamam)? değil | (kesinlikle | tabii ki | elbette | şimdilik) (hayır | olmaz | değil)
  with_no: bu | bence | efendim | maalesef | üzgünüm
  neither: yanlış değil …* | hayır değil
  reservation: eğer | ise | …rsa | …rse | …ysa | …yse | sadece | sonra | önce | bekle… | yarın | belki | <whether>
  undoing: sil… | kapat…
  hedging: tamam ,? tamam
text:
  no_answer: bilmiyorum | yardım | bekle | bir (dakika | saniye)
request:
  asking: …* (<asking> | <whether>)
  cancel: {says: boş ver | boşver | unut (gitsin)? | çıkış | bırak | yeter, beside: işlemi | hepsini}
  change_of_heart: {says: fikrimi değiştirdim | (artık | devam etmek) istemiyorum}
  repeat: {says: tekrar | tekrarla | tekrarlar, beside: söyle | eder | soruyu | <whether>}
  skip: {says: atla | geç, beside: soruyu}
  handoff: {says: temsilci… | operatör… | insanla | canlı destek, beside: müşteri | gerçek | bağla… | konuşmak | görüşmek}
  unwanting: istemiyorum | istemiyoruz | istemem | gerek yok | ihtiyacım yok | …mayın | …meyin | (etme | yapma | gönderme) ,
  forbidding: …* (etme | yapma)
  calling_off: …* iptal
  not_calling_off: etme | etmeyin
  undoing: sil… | kaldır… | kapat… | iade | bloke | durdur…
naming:
  in_english: {şifre… | parola…: [password, pin], kart…: [card], hesab… | hesap: [account]}
switching:
  cue: konuş… | geç… | yaz… | devam | cevap
  beside: <whether> | ver… | olarak | dil…
  topics: dil… | çeviri… | uyruk…
