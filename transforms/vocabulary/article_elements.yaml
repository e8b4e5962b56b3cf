# What the words of an element's tag, class, id and role say about its part in an article page. They are common
# web idiom, not any one site's. A trailing `*` stands for the rest of a word.
story:
  und: [article*, entry, post, story*, blog, artikel*, hentry, main]
text:
  und: [content*, body, text, prose, richtext, rich, wysiwyg, markdown, paragraph*, rte, inhalt, bodytext, copy]
title:
  und: [title, headline*, heading, titel, titre, titulo, hed]
standfirst:
  und: [standfirst, lead, lede, intro*, subtitle, subhead*, dek, deck, summary, abstract, chapo, vorspann, description]
author:
  und: [author*, byline*, autor*, auteur*, writer*, vcard, creator, contributor*, firma, reporter, signature, by]
biography:
  und: [bio, biography, about, profile, avatar]
date:
  und: [date*, time, timestamp, publish*, pubdate, posted, datum, fecha, created]
modified:
  und: [modif*, updat*, edited, datemodified]
details:
  und: [meta, metadata, postmeta*, info, details, tags, tag, topics, categor*, keywords, kicker, eyebrow, label]
comment:
  und: [comment*, kommentar*, comentario*, reply, replies, respond, disqus, discussion, forum, testimonial*]
teaser:
  und:
    [relat*, teaser*, recommend*, recirc*, popular, trending, latest, recent, more, similar, card, cards, next, prev,
     previous, excerpt, carousel, slider, outbrain, taboola, readmore, also, suggest*, feed]
share:
  und: [share*, sharing, social*, follow, like, likes, print, toolbar, tools, actions, rating]
caption:
  und: [caption*, figcaption, credit*, copyright, bildunterschrift, legend*, source]
picture:
  und: [figure, image*, img, photo*, picture, gallery, slide*, media, video*, player, audio, thumb*]
menu:
  und: [nav, navbar, navigation, menu*, submenu, breadcrumb*, pagination, pager, dropdown, skip, search*]
contents:
  und: [toc, contents, jump*]
header:
  und: [header, head, masthead, hero, banner, top]
footer:
  und: [footer, contentinfo, colophon, bottom, foot]
aside:
  und: [aside, sidebar*, side, widget*, rail, complementary, secondary]
advert:
  und: [ad, ads, advert*, sponsor*, promo*, werbung, anzeige, dfp, affiliate, cta, offer, publicidad, pub]
notice:
  und:
    [newsletter*, subscri*, signup, paywall, login, register, donat*, cookie*, consent, gdpr, privacy, disclaimer,
     disclosure, notice, alert, modal, popup, dialog, overlay, tooltip, legal, abo]
control:
  und: [form, button, btn, select, option, input, textarea, fieldset]
quote:
  und: [blockquote, quote, pullquote]
embed:
  und: [embed*, twitter, tweet, instagram, iframe]
table:
  und: [table]
list:
  und: [ul, ol, dl]
code:
  und: [pre, code]
hidden:
  und: [hidden, hide, sr, visually*, screen, collapse*]
