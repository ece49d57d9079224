# Vietnamese. The words are model-written. See en.yml and common.yml for what each list is for.
with_common: true
parts:
  agreeing: vâng | ừ | ừm
  declining: không | ko | hông
  pleasant: (xin)? (cảm | cám) ơn (bạn | nhiều)? | làm ơn | vui lòng | xin chào | chào bạn | ạ | nhé | nha
  speaking: tôi | mình | chúng | bạn | muốn | cần | là | của | có thể | hãy | giúp | này
  small: <speaking> | em | cho | với | và | hoặc | ở | đến | từ | cái | một | đó | đi | thì | bây giờ
  asking: gì | tại sao | vì sao | thế nào | làm sao | ở đâu | khi nào | bao giờ | bao nhiêu
  not: không | chưa | chẳng | đừng
  but: nhưng
  stop: hủy (bỏ)? | huỷ (bỏ)? | dừng lại | ngừng

or: hoặc
and: và
question: …* <asking>
skipping: bỏ qua | không (biết | có)
finishing: (vậy | thế) thôi | hết rồi | tạm biệt
polarity:
  "yes": >-
    có | dạ | được | đúng | phải | tôi? đồng ý | chính xác | chuẩn | tất nhiên | dĩ nhiên | chắc chắn | xác nhận | oke | tốt
    | không (vấn đề | thành vấn đề)
  with_yes: rồi | vậy | chứ
  "no": >-
    no | chưa | sai | từ chối | tôi? không (phải | được | đúng | cần | muốn | đồng ý | bao giờ | có) | (tất nhiên | chắc chắn) (là)? không
  with_no: dạ | rồi | đâu | thôi | xin lỗi
  # Without its accents, "đúng" (right) is also "đừng" (don't) and "dừng" (stop).
  neither: dung ,? | không sai …*
  reservation: nếu | miễn là | chỉ | trừ | sau | trước | đợi | chờ | mai | có lẽ
  undoing: xóa | xoá | khóa
text:
  no_answer: không biết | trợ giúp | đợi (chút | đã)
request:
  asking: …* <asking>
  cancel: {says: thôi | thoát | quên đi | bỏ đi | dừng, beside: hết | tất cả, unless: dung}
  change_of_heart: {says: đổi ý | không (muốn | cần) nữa, beside: rồi}
  repeat: {says: (nhắc | nói | lặp) lại, beside: câu hỏi}
  skip: {says: bỏ qua, beside: câu hỏi}
  handoff: {says: nhân viên | người thật | tổng đài, beside: gặp | nói chuyện | viên}
  unwanting: (không | ko | chẳng) (muốn | cần)
  forbidding: đừng …
  not_forbidding: quên
  undoing: xóa | xoá | tắt | khóa | khoá | trả lại
switching:
  cue: bằng | nói | chuyển | dùng | sang
  beside: tiếng | chuyện | được không | trả lời
  topics: ngôn ngữ | tiếng | dịch | quốc tịch
