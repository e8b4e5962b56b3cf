# What a page says when it turns a visitor away: a refusal, or a test for robots.
refusal:
  en:
    - access denied
    - access is denied
    - access forbidden
    - access blocked
    - access restricted
    - access to this page has been denied
    - access to this site has been limited
    - 401 unauthorized
    - 403 forbidden
    - error 403
    - "error: 403"
    - 403 error
    - error 1015
    - error 1020
    - too many requests
    - rate limit exceeded
    - being rate limited
    - request blocked
    - request rejected
    - request was blocked
    - request has been blocked
    - request unsuccessful
    - requested url was rejected
    - request could not be satisfied
    - you have been blocked
    - you've been blocked
    - you are blocked
    - ip has been blocked
    - ip address has been blocked
    - ip has been banned
    - don't have permission to access
    - do not have permission to access
    - don't have permission to view
    - do not have permission to view
    - not authorized to access
    - not available in your country
    - not available in your region
    - unavailable in your region
    - unavailable for legal reasons
    - unusual traffic
    - unusual activity
    - suspicious activity
    - automated access
    - automated requests
    - automated queries
    - pardon our interruption
    - checking your browser
    - checking if the site connection is secure
    - review the security of your connection
    - performing security verification
    - complete the security check
    - complete the captcha
    - solve the captcha
    - enable javascript and cookies to continue
    - enable js and disable any ad blocker
    - you are human
    - you are a human
    - you're human
    - you're a human
    - are you human
    - are you a human
    - are you a robot
    - not a robot
    - not a bot
    - robot or human
    - robot check
    - human verification
    - bot detection
    - press & hold
    - press and hold
    - enter the characters you see
    - ddos protection
  de: [zugriff verweigert, zugang verweigert, zugriff gesperrt, zugriff blockiert, kein roboter, ein mensch sind, zu viele anfragen, sie wurden blockiert]
  fr: [accès refusé, accès interdit, accès bloqué, pas un robot, êtes humain, êtes un humain, trop de requêtes, vous avez été bloqué]
  es: [acceso denegado, acceso prohibido, acceso bloqueado, no soy un robot, no eres un robot, eres humano, es un ser humano, demasiadas solicitudes]
  it: [accesso negato, accesso vietato, accesso bloccato, non sono un robot, non sei un robot, troppe richieste]
  pt: [acesso negado, acesso proibido, acesso bloqueado, não sou um robô, não é um robô, você é humano]
  nl: [toegang geweigerd, geen robot, een mens bent, te veel verzoeken]
  sv: [åtkomst nekad, inte en robot]
  da: [adgang nægtet, ikke en robot]
  fi: [pääsy estetty, pääsy kielletty]
  pl: [odmowa dostępu, dostęp zabroniony, nie jestem robotem, jesteś człowiekiem]
  cs: [přístup odepřen, přístup zamítnut, nejsem robot]
  hu: [hozzáférés megtagadva]
  tr: [erişim engellendi, erişim reddedildi, robot değilim]
  ru: [доступ запрещен, доступ запрещён, доступ ограничен, вы не робот, я не робот, слишком много запросов]
  ar: [تم رفض الوصول]
  ja: [アクセスが拒否, アクセス拒否, ロボットではありません]
  zh: [拒绝访问, 访问被拒绝, 访问受限, 安全验证, 人机验证]
  ko: [접근이 거부, 접근이 차단, 로봇이 아닙니다]
# A refusal only when it is the whole of the title or of the main heading.
bare_refusal:
  en: ["401", "403", "429", forbidden, unauthorized, blocked, denied, captcha, just a moment, one moment please, one more step, attention required, security check, verification required]
  de: [verboten, nur einen moment, sicherheitsüberprüfung]
  fr: [interdit, un instant]
  es: [prohibido, un momento]
