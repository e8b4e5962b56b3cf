# Words beside a date or time that runs by itself.
running:
  en: [now, clock, current time, current date, local time, server time, "time:", time is, today is, it is, updated, refreshed, generated, as of, ends in, remaining, left]
  de: [jetzt, uhrzeit, ortszeit, aktualisiert, "stand:", endet in, verbleibend]
  es: [ahora, hora local, hora actual, actualizado, termina en]
  fr: [maintenant, heure locale, il est, mis à jour, se termine dans]
  it: [ora locale, aggiornato]
  nl: [lokale tijd, bijgewerkt]
  pt: [agora, atualizado]
weekday:
  en: [monday, tuesday, wednesday, thursday, friday, saturday, sunday, mon, tue, wed, thu, fri, sat, sun]
  de: [montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag]
  es: [lunes, martes, miércoles, jueves, viernes, sábado, domingo]
  fr: [lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche]
  it: [lunedì, martedì, mercoledì, giovedì, venerdì, sabato, domenica]
  nl: [maandag, dinsdag, woensdag, donderdag, vrijdag, zaterdag, zondag]
