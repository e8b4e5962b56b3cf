# What authors call the parts of a page in `id`, `class` and `role`. A word matches whole; `*` stands for any letters.
header:
  en: [header*, "*header", head, masthead, hdr, top, topbar, branding]
  de: [kopf*]
  es: [cabecera, encabezado]
  fr: [entete, haut]
  it: [testata]
footer:
  en: ["*footer*", foot, ftr, bottom, contentinfo, copyright, copy, legal, colophon, credits]
  de: [fuss*]
  es: [pie]
  fr: [pied, bas]
  pt: [rodape]
navigation:
  en: [nav*, "*nav", "*navigation", "*menu*", breadcrumb*, tabs, pagination, pager, toolbar]
list:
  en: ["*links*", "*list", list*, related, categor*, archive*, tags, social, share]
logo:
  en: ["*logo*", brand, sitename, sitetitle]
advertisement:
  en: [ad, ads, adv, advert*, adsense, adsbygoogle, adslot, adunit, adbox, sponsor*, dfp, gpt, leaderboard, skyscraper, mpu, doubleclick, googlesyndication, adserver, taboola, outbrain]
  de: [werbung, anzeige]
  es: [publicidad, anuncio]
  fr: [pub, publicite]
  nl: [reclame]
content:
  en: ["*content", content*, main*, body, page]
  de: [inhalt]
  es: [contenido]
  fr: [contenu]
article:
  en: [article*, post, entry, hentry, story, text, news*, teaser, description]
side:
  en: [side*, "*sidebar", aside, complementary, rail, left*, right*]
module:
  en: [widget, module, mod, box, "*box", block, panel, portlet, section, card, item, tile]
wrapper:
  en: ["*wrap*", "*container", inner, outer, row, col, column*, grid, clearfix]
title:
  en: ["*title", heading, headline]
  de: [titel]
  es: [titulo]
  fr: [titre]
picture:
  en: [image*, img, photo*, pic, picture, slide*, carousel, gallery, hero, thumb*, banner*, feature*]
search:
  en: ["*search*", login, form]
