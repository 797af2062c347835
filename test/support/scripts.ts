/** For each writing system that the server has a font for, by its name in Unicode, some of its letters. */

const WORDS = {
  Latin: 'Crème brûlée ở Łódź',
  Cyrillic: 'Служба заказов',
  Greek: 'Υπηρεσία ελέγχου',
  Arabic: 'خدمة الدفع (v2)!',
  Hebrew: 'שירות API חדש!',
  Devanagari: 'ऑर्डर प्राप्त हुआ',
  Bengali: 'ক্রয় সম্পন্ন হয়েছে।',
  Malayalam: 'വിതരണം ചെയ്തു',
  Tamil: 'சரக்கு அனுப்பு',
  Telugu: 'చెల్లింపు పూర్తి',
  Kannada: 'ಪಾವತಿ ಸ್ವೀಕರಿಸಿ',
  Gujarati: 'ચુકવણી પૂર્ણ',
  Gurmukhi: 'ਭੁਗਤਾਨ ਪੂਰਾ',
  Sinhala: 'ගෙවීම සම්පූර්ණයි',
  Thai: 'ชำระเงินแล้ว',
  Khmer: 'ការទូទាត់ប្រាក់',
  Myanmar: 'ငွေပေးချေမှု',
  Tibetan: 'བཀྲ་ཤིས་བདེ་ལེགས',
  Han: '订单服务（主库）',
  Katakana: 'ユーザーです',
  Hangul: '사용자 인증',
  Symbols: '✗ ✓ ⌘ ⇒ ∑ ∀ ≅ ⊕ ♞ ☐ ⏎ ⚑ ₹ ⠿',
}

const OTHERS =
  `Adlam Armenian Balinese Bamum Bopomofo Canadian_Aboriginal Cham Cherokee Ethiopic Georgian Hanifi_Rohingya
  Javanese Kayah_Li Lao Lepcha Limbu Lisu Meetei_Mayek Miao Mongolian New_Tai_Lue Newa Nko Nyiakeng_Puachue_Hmong Ol_Chiki
  Oriya Osage Saurashtra Sundanese Syloti_Nagri Syriac Tai_Le Tai_Tham Tai_Viet Thaana Tifinagh Vai Yi`.split(
    /\s+/,
  )

const UNICODE = Array.from({ length: 0x1f000 }, (_, point) => String.fromCodePoint(point)).join('')
const lettersOf = (script: string) =>
  UNICODE.match(new RegExp(`(?=\\p{L})\\p{Script=${script}}`, 'gu'))!
    .slice(10, 16)
    .join('')

export const SCRIPTS = { ...WORDS, ...Object.fromEntries(OTHERS.map((name) => [name, lettersOf(name)])) }
