# Indonesian. The words are model-written. See en.yml and common.yml for what each list is for.
with_common: true
parts:
  agreeing: ya | iya | iyah | yoi
  declining: tidak | tdk | nggak | ngga | enggak | gak | ga | bukan
  pleasant: >-
    tolong | mohon | silakan | terima kasih (banyak)? | terimakasih | makasih | trims | halo | hai | selamat (pagi | siang | sore | malam)
  speaking: saya | aku | kami | kita | anda | kamu | mau | ingin | perlu | butuh | bisa | boleh | ini | itu | adalah | ada | yang
  small: <speaking> | di | ke | dari | untuk | dengan | dan | atau | saja | aja | dong | deh | sih | sekarang | sudah
  asking: apa | apakah | siapa | bagaimana | gimana | di mana | dimana | kapan | kenapa | mengapa | berapa
  not: tidak | tak | nggak | enggak | gak | bukan | jangan | belum
  but: tapi | tetapi | namun
  stop: batal | batalkan | batalin | membatalkan | berhenti | hentikan

or: atau
and: dan
question: …* <asking>
skipping: lewati | (tidak | nggak | gak) (tahu | tau | ada | punya)
finishing: itu saja | (sudah)? cukup | tidak ada (lagi)? | sampai jumpa
polarity:
  "yes":
    - >-
      oke | baik | baiklah | boleh | tentu (saja)? | betul | benar | bener | saya? (setuju | mau) | siap | sip | pasti | tepat | konfirmasi
      | lanjut | lanjutkan | (tidak | nggak | gak) masalah
  with_yes: dong | deh | sudah | itu | sekali | pak | bu | kak
  "no":
    - >-
      no | tak | jangan | salah | belum | tolak
      | saya? (tidak | tak | nggak | enggak | gak | ga) (mau | usah | perlu | setuju | benar | boleh | sekarang) | tentu (saja)? tidak
  with_no: deh | dulu | itu | maaf | pak | bu | kak
  neither: (tidak | tak | nggak | gak | ga | bukan | jangan) (salah | tidak) …*
  reservation: kalau | kalo | jika | asal | asalkan | hanya | kecuali | nanti | tunggu | besok | mungkin
  undoing: hapus | menghapus | blokir
  hedging: (ya | iya) sudah
text:
  no_answer: (tidak | nggak | gak) (tahu | tau) | bantuan | tunggu | sebentar
request:
  asking: …* <asking>
  cancel: {says: lupakan | keluar | sudahlah | (tidak | nggak | gak | ga) jadi, beside: semua | semuanya}
  change_of_heart: {says: berubah pikiran}
  repeat: {says: ulangi | ulang | sekali lagi, beside: pertanyaannya}
  skip: {says: lewati, beside: pertanyaan}
  handoff: {says: manusia | operator | petugas | customer service, beside: bicara | berbicara | hubungkan}
  unwanting: (tidak | tak | nggak | enggak | gak | ga) (mau | ingin | perlu | usah | butuh | jadi)
  forbidding: jangan
  not_forbidding: lupa
  undoing: hapus | menghapus | matikan | blokir | tutup | kembalikan | pembatalan
switching:
  cue: bahasa | pakai | dalam | bicara | berbicara | ganti | gunakan
  topics: bahasa | terjemah… | kewarganegaraan
