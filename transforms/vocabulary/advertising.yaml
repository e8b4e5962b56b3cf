# The notice that stands alone above a paid placement.
notice:
  en: [ad, ads, advert, advertisement, advertising, sponsored, sponsored content, sponsored link, sponsored links, promoted, paid content]
  de: [anzeige, werbung, gesponsert]
  es: [publicidad, anuncio, patrocinado]
  fr: [publicité, annonce, sponsorisé]
  it: [pubblicità, sponsorizzato]
  ja: [広告]
  nl: [advertentie, gesponsord]
  pl: [reklama]
  pt: [publicidade, anúncio]
  ru: [реклама]
  sv: [annons]
  zh: [广告]
