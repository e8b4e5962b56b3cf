# Words that multiply the number before them, by their power of ten: `₹2.4 lakh`, `128.5万円`.
3:
  en: [thousand]
  id: [rb, ribu]
  vi: [nghìn, ngàn]
  ru: [тыс]
  uk: [тис]
  pl: [tys]
  zh: [千]
  ko: [천]
4:
  zh: [万, 萬]
  ko: [만]
5:
  en: [lakh, lakhs, lac, lacs]
6:
  en: [million, millions]
  de: [mio, millionen]
  es: [millón, millones]
  it: [milione, milioni]
  pt: [milhão, milhões]
  nl: [miljoen]
  pl: [mln]
  tr: [milyon]
  ru: [млн]
  id: [jt, juta]
  vi: [triệu]
7:
  en: [crore, crores, cr]
8:
  zh: [亿, 億]
  ko: [억]
9:
  en: [billion]
  de: [mrd, milliarden]
  ru: [млрд]
  id: [miliar]
  vi: [tỷ]
