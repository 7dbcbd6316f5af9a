# HEAD and OPTIONS are listed only where the source declares them. Settings have their defaults.
- measure: routes
  group: flask
  repository: spiral-project/ihatemoney
  half: fresh
  commit: 52e5720ec78d32eab963cd7e73d4826ae3a16950
  source: model
  expect:
    - DELETE /api/projects/{p}
    - DELETE /api/projects/{p}/bills/{b}
    - DELETE /api/projects/{p}/members/{m}
    - GET /
    - GET /admin
    - GET /api/currencies
    - GET /api/projects/{p}
    - GET /api/projects/{p}/bills
    - GET /api/projects/{p}/bills/{b}
    - GET /api/projects/{p}/members
    - GET /api/projects/{p}/members/{m}
    - GET /api/projects/{p}/statistics
    - GET /api/projects/{p}/token
    - GET /authenticate
    - GET /create
    - GET /dashboard
    - GET /demo
    - GET /exit
    - GET /favicon.ico
    - GET /healthcheck
    - GET /lang/{l}
    - GET /mobile
    - GET /password-reminder
    - GET /password-reminder-sent
    - GET /reset-password
    - GET /{p}/
    - GET /{p}/add
    - GET /{p}/edit
    - GET /{p}/edit/{b}
    - GET /{p}/export/{file}.{format}
    - GET /{p}/feed/{t}.xml
    - GET /{p}/history
    - GET /{p}/invite
    - GET /{p}/join/{t}
    - GET /{p}/members/add
    - GET /{p}/members/{m}/edit
    - GET /{p}/settle_bills
    - GET /{p}/statistics
    - POST /admin
    - POST /api/projects
    - POST /api/projects/{p}/bills
    - POST /api/projects/{p}/members
    - POST /authenticate
    - POST /create
    - POST /dashboard/{p}/delete
    - POST /exit
    - POST /password-reminder
    - POST /reset-password
    - POST /{p}/add
    - POST /{p}/delete
    - POST /{p}/delete/{b}
    - POST /{p}/edit
    - POST /{p}/edit/{b}
    - POST /{p}/erase_history
    - POST /{p}/import
    - POST /{p}/invite
    - POST /{p}/members/add
    - POST /{p}/members/{m}/delete
    - POST /{p}/members/{m}/edit
    - POST /{p}/members/{m}/reactivate
    - POST /{p}/settle
    - PUT /api/projects/{p}
    - PUT /api/projects/{p}/bills/{b}
    - PUT /api/projects/{p}/members/{m}
- measure: routes
  group: fastapi
  repository: evroon/bracket
  half: fresh
  commit: 6295b1f49abec61076e063f5a789f92cc5e290fc
  paths: ["backend/bracket/routes/**"]
  source: openapi
  expect:
    - DELETE /clubs/{club_id}
    - DELETE /tournaments/{tournament_id}
    - DELETE /tournaments/{tournament_id}/courts/{court_id}
    - DELETE /tournaments/{tournament_id}/matches/{match_id}
    - DELETE /tournaments/{tournament_id}/players/{player_id}
    - DELETE /tournaments/{tournament_id}/rankings/{ranking_id}
    - DELETE /tournaments/{tournament_id}/rounds/{round_id}
    - DELETE /tournaments/{tournament_id}/stage_items/{stage_item_id}
    - DELETE /tournaments/{tournament_id}/stages/{stage_id}
    - DELETE /tournaments/{tournament_id}/teams/{team_id}
    - GET /clubs
    - GET /metrics
    - GET /ping
    - GET /tournaments
    - GET /tournaments/{tournament_id}
    - GET /tournaments/{tournament_id}/available_inputs
    - GET /tournaments/{tournament_id}/courts
    - GET /tournaments/{tournament_id}/next_stage_rankings
    - GET /tournaments/{tournament_id}/players
    - GET /tournaments/{tournament_id}/rankings
    - GET /tournaments/{tournament_id}/stage_items/{stage_item_id}/upcoming_matches
    - GET /tournaments/{tournament_id}/stages
    - GET /tournaments/{tournament_id}/teams
    - GET /users/me
    - GET /users/{user_id}
    - POST /clubs
    - POST /token
    - POST /tournaments
    - POST /tournaments/{tournament_id}/change-status
    - POST /tournaments/{tournament_id}/courts
    - POST /tournaments/{tournament_id}/logo
    - POST /tournaments/{tournament_id}/matches
    - POST /tournaments/{tournament_id}/matches/{match_id}/reschedule
    - POST /tournaments/{tournament_id}/players
    - POST /tournaments/{tournament_id}/players_multi
    - POST /tournaments/{tournament_id}/rankings
    - POST /tournaments/{tournament_id}/rounds
    - POST /tournaments/{tournament_id}/schedule_matches
    - POST /tournaments/{tournament_id}/stage_items
    - POST /tournaments/{tournament_id}/stage_items/{stage_item_id}/start_next_round
    - POST /tournaments/{tournament_id}/stages
    - POST /tournaments/{tournament_id}/stages/activate
    - POST /tournaments/{tournament_id}/teams
    - POST /tournaments/{tournament_id}/teams/{team_id}/logo
    - POST /tournaments/{tournament_id}/teams_multi
    - POST /users/register
    - POST /users/register_demo
    - PUT /clubs/{club_id}
    - PUT /tournaments/{tournament_id}
    - PUT /tournaments/{tournament_id}/courts/{court_id}
    - PUT /tournaments/{tournament_id}/matches/{match_id}
    - PUT /tournaments/{tournament_id}/players/{player_id}
    - PUT /tournaments/{tournament_id}/rankings/{ranking_id}
    - PUT /tournaments/{tournament_id}/rounds/{round_id}
    - PUT /tournaments/{tournament_id}/stage_items/{stage_item_id}
    - PUT /tournaments/{tournament_id}/stage_items/{stage_item_id}/inputs/{stage_item_input_id}
    - PUT /tournaments/{tournament_id}/stages/{stage_id}
    - PUT /tournaments/{tournament_id}/teams/{team_id}
    - PUT /users/{user_id}
    - PUT /users/{user_id}/password
- measure: routes
  group: django
  repository: sissbruecker/linkding
  half: tuning
  commit: 65813a75404b1319aca8b09700fadc0b15adabaf
  source: model
  expect:
    - ANY /
    - ANY /admin/{*}
    - ANY /assets/{a}
    - ANY /assets/{a}/read
    - ANY /bookmarks
    - ANY /bookmarks/action
    - ANY /bookmarks/archived
    - ANY /bookmarks/archived/action
    - ANY /bookmarks/close
    - ANY /bookmarks/new
    - ANY /bookmarks/shared
    - ANY /bookmarks/shared/action
    - ANY /bookmarks/{b}/edit
    - ANY /bundles
    - ANY /bundles/action
    - ANY /bundles/new
    - ANY /bundles/preview
    - ANY /bundles/{b}/edit
    - ANY /custom_css
    - ANY /feeds/shared
    - ANY /feeds/{k}/all
    - ANY /feeds/{k}/shared
    - ANY /feeds/{k}/unread
    - ANY /health
    - ANY /live_reload
    - ANY /manifest.json
    - ANY /oidc/{*}
    - ANY /opensearch.xml
    - ANY /settings
    - ANY /settings/export
    - ANY /settings/general
    - ANY /settings/import
    - ANY /settings/integrations
    - ANY /settings/integrations/create-api-token
    - ANY /settings/integrations/delete-api-token
    - ANY /settings/update
    - ANY /tags
    - ANY /tags/merge
    - ANY /tags/new
    - ANY /tags/{t}/edit
    - ANY /toasts/acknowledge
    - DELETE /api/bookmarks/{b}/assets/{pk}/
    - DELETE /api/bookmarks/{pk}/
    - DELETE /api/bundles/{pk}/
    - DELETE /api/tags/{pk}/
    - GET /api/
    - GET /api/bookmarks/
    - GET /api/bookmarks/archived/
    - GET /api/bookmarks/check/
    - GET /api/bookmarks/shared/
    - GET /api/bookmarks/{b}/assets/
    - GET /api/bookmarks/{b}/assets/{pk}/
    - GET /api/bookmarks/{b}/assets/{pk}/download/
    - GET /api/bookmarks/{pk}/
    - GET /api/bundles/
    - GET /api/bundles/{pk}/
    - GET /api/tags/
    - GET /api/tags/{pk}/
    - GET /api/user/profile/
    - GET /change-password/
    - GET /login/
    - GET /password-change-done/
    - PATCH /api/bookmarks/{pk}/
    - PATCH /api/bundles/{pk}/
    - POST /api/bookmarks/
    - POST /api/bookmarks/singlefile/
    - POST /api/bookmarks/{b}/assets/upload/
    - POST /api/bookmarks/{pk}/archive/
    - POST /api/bookmarks/{pk}/unarchive/
    - POST /api/bundles/
    - POST /api/tags/
    - POST /change-password/
    - POST /login/
    - POST /logout/
    - PUT /api/bookmarks/{pk}/
    - PUT /api/bundles/{pk}/
- measure: routes
  group: flask
  repository: miguelgrinberg/flasky
  half: fresh
  commit: 3beedd640b9146b0bd65c8c2ecf402b01798bc33
  source: model
  expect:
    - GET /
    - GET /all
    - GET /api/v1/comments/
    - GET /api/v1/comments/{id}
    - GET /api/v1/posts/
    - GET /api/v1/posts/{id}
    - GET /api/v1/posts/{id}/comments/
    - GET /api/v1/users/{id}
    - GET /api/v1/users/{id}/posts/
    - GET /api/v1/users/{id}/timeline/
    - GET /auth/change-password
    - GET /auth/change_email
    - GET /auth/change_email/{t}
    - GET /auth/confirm
    - GET /auth/confirm/{t}
    - GET /auth/login
    - GET /auth/logout
    - GET /auth/register
    - GET /auth/reset
    - GET /auth/reset/{t}
    - GET /auth/unconfirmed
    - GET /edit-profile
    - GET /edit-profile/{id}
    - GET /edit/{id}
    - GET /follow/{u}
    - GET /followed
    - GET /followed_by/{u}
    - GET /followers/{u}
    - GET /moderate
    - GET /moderate/disable/{id}
    - GET /moderate/enable/{id}
    - GET /post/{id}
    - GET /shutdown
    - GET /unfollow/{u}
    - GET /user/{u}
    - POST /
    - POST /api/v1/posts/
    - POST /api/v1/posts/{id}/comments/
    - POST /api/v1/tokens/
    - POST /auth/change-password
    - POST /auth/change_email
    - POST /auth/login
    - POST /auth/register
    - POST /auth/reset
    - POST /auth/reset/{t}
    - POST /edit-profile
    - POST /edit-profile/{id}
    - POST /edit/{id}
    - POST /post/{id}
    - PUT /api/v1/posts/{id}
- measure: routes
  group: django
  repository: mdn/django-locallibrary-tutorial
  half: fresh
  commit: 3dbedbed216386e068723f5d3fefeae63bcfe16d
  source: model
  expect:
    - ANY /
    - ANY /accounts/{*}
    - ANY /admin/{*}
    - ANY /catalog/
    - ANY /catalog/book/{pk}/renew/
    - GET /catalog/author/create/
    - GET /catalog/author/{pk}
    - GET /catalog/author/{pk}/delete/
    - GET /catalog/author/{pk}/update/
    - GET /catalog/authors/
    - GET /catalog/book/create/
    - GET /catalog/book/{pk}
    - GET /catalog/book/{pk}/delete/
    - GET /catalog/book/{pk}/update/
    - GET /catalog/bookinstance/create/
    - GET /catalog/bookinstance/{pk}
    - GET /catalog/bookinstance/{pk}/delete/
    - GET /catalog/bookinstance/{pk}/update/
    - GET /catalog/bookinstances/
    - GET /catalog/books/
    - GET /catalog/borrowed/
    - GET /catalog/genre/create/
    - GET /catalog/genre/{pk}
    - GET /catalog/genre/{pk}/delete/
    - GET /catalog/genre/{pk}/update/
    - GET /catalog/genres/
    - GET /catalog/language/create/
    - GET /catalog/language/{pk}
    - GET /catalog/language/{pk}/delete/
    - GET /catalog/language/{pk}/update/
    - GET /catalog/languages/
    - GET /catalog/mybooks/
    - POST /catalog/author/create/
    - POST /catalog/author/{pk}/delete/
    - POST /catalog/author/{pk}/update/
    - POST /catalog/book/create/
    - POST /catalog/book/{pk}/delete/
    - POST /catalog/book/{pk}/update/
    - POST /catalog/bookinstance/create/
    - POST /catalog/bookinstance/{pk}/delete/
    - POST /catalog/bookinstance/{pk}/update/
    - POST /catalog/genre/create/
    - POST /catalog/genre/{pk}/delete/
    - POST /catalog/genre/{pk}/update/
    - POST /catalog/language/create/
    - POST /catalog/language/{pk}/delete/
    - POST /catalog/language/{pk}/update/
- measure: routes
  group: django
  repository: babybuddy/babybuddy
  half: fresh
  commit: fa8bf4cd66ed149e23c215763a49a2f76dbcd2b7
  paths: ["api/**"]
  source: model
  expect:
    - ANY /api/auth/{*}
    - DELETE /api/bmi/{id}/
    - DELETE /api/changes/{id}/
    - DELETE /api/children/{id}/
    - DELETE /api/feedings/{id}/
    - DELETE /api/head-circumference/{id}/
    - DELETE /api/height/{id}/
    - DELETE /api/medication/{id}/
    - DELETE /api/notes/{id}/
    - DELETE /api/pumping/{id}/
    - DELETE /api/sleep/{id}/
    - DELETE /api/tags/{id}/
    - DELETE /api/temperature/{id}/
    - DELETE /api/timers/{id}/
    - DELETE /api/tummy-times/{id}/
    - DELETE /api/weight/{id}/
    - GET /api/
    - GET /api/bmi/
    - GET /api/bmi/{id}/
    - GET /api/changes/
    - GET /api/changes/{id}/
    - GET /api/children/
    - GET /api/children/{id}/
    - GET /api/feedings/
    - GET /api/feedings/{id}/
    - GET /api/head-circumference/
    - GET /api/head-circumference/{id}/
    - GET /api/height/
    - GET /api/height/{id}/
    - GET /api/medication/
    - GET /api/medication/{id}/
    - GET /api/notes/
    - GET /api/notes/{id}/
    - GET /api/profile
    - GET /api/pumping/
    - GET /api/pumping/{id}/
    - GET /api/schema
    - GET /api/sleep/
    - GET /api/sleep/{id}/
    - GET /api/tags/
    - GET /api/tags/{id}/
    - GET /api/temperature/
    - GET /api/temperature/{id}/
    - GET /api/timers/
    - GET /api/timers/{id}/
    - GET /api/tummy-times/
    - GET /api/tummy-times/{id}/
    - GET /api/weight/
    - GET /api/weight/{id}/
    - PATCH /api/bmi/{id}/
    - PATCH /api/changes/{id}/
    - PATCH /api/children/{id}/
    - PATCH /api/feedings/{id}/
    - PATCH /api/head-circumference/{id}/
    - PATCH /api/height/{id}/
    - PATCH /api/medication/{id}/
    - PATCH /api/notes/{id}/
    - PATCH /api/pumping/{id}/
    - PATCH /api/sleep/{id}/
    - PATCH /api/tags/{id}/
    - PATCH /api/temperature/{id}/
    - PATCH /api/timers/{id}/
    - PATCH /api/timers/{id}/restart/
    - PATCH /api/tummy-times/{id}/
    - PATCH /api/weight/{id}/
    - POST /api/bmi/
    - POST /api/changes/
    - POST /api/children/
    - POST /api/feedings/
    - POST /api/head-circumference/
    - POST /api/height/
    - POST /api/medication/
    - POST /api/notes/
    - POST /api/pumping/
    - POST /api/sleep/
    - POST /api/tags/
    - POST /api/temperature/
    - POST /api/timers/
    - POST /api/tummy-times/
    - POST /api/weight/
    - PUT /api/bmi/{id}/
    - PUT /api/changes/{id}/
    - PUT /api/children/{id}/
    - PUT /api/feedings/{id}/
    - PUT /api/head-circumference/{id}/
    - PUT /api/height/{id}/
    - PUT /api/medication/{id}/
    - PUT /api/notes/{id}/
    - PUT /api/pumping/{id}/
    - PUT /api/sleep/{id}/
    - PUT /api/tags/{id}/
    - PUT /api/temperature/{id}/
    - PUT /api/timers/{id}/
    - PUT /api/tummy-times/{id}/
    - PUT /api/weight/{id}/
- measure: routes
  group: fastapi
  repository: benavlabs/FastAPI-boilerplate
  half: tuning
  commit: b88fe20cb656752a50bcf78ffec2243d5ae7fc45
  source: model
  expect:
    - DELETE /api/v1/db_user/{u}
    - DELETE /api/v1/tier/{t}
    - DELETE /api/v1/tier/{t}/rate_limit/{id}
    - DELETE /api/v1/user/{u}
    - DELETE /api/v1/{u}/db_post/{id}
    - DELETE /api/v1/{u}/post/{id}
    - GET /api/v1/tasks/task/{id}
    - GET /api/v1/tier/{t}
    - GET /api/v1/tier/{t}/rate_limit/{id}
    - GET /api/v1/tier/{t}/rate_limits
    - GET /api/v1/tiers
    - GET /api/v1/user/me/
    - GET /api/v1/user/{u}
    - GET /api/v1/user/{u}/rate_limits
    - GET /api/v1/user/{u}/tier
    - GET /api/v1/users
    - GET /api/v1/{u}/post/{id}
    - GET /api/v1/{u}/posts
    - GET /docs
    - GET /openapi.json
    - GET /redoc
    - PATCH /api/v1/tier/{t}
    - PATCH /api/v1/tier/{t}/rate_limit/{id}
    - PATCH /api/v1/user/{u}
    - PATCH /api/v1/user/{u}/tier
    - PATCH /api/v1/{u}/post/{id}
    - POST /api/v1/login
    - POST /api/v1/logout
    - POST /api/v1/refresh
    - POST /api/v1/tasks/task
    - POST /api/v1/tier
    - POST /api/v1/tier/{t}/rate_limit
    - POST /api/v1/user
    - POST /api/v1/{u}/post
- measure: routes
  group: fastapi
  repository: Donkie/Spoolman
  half: tuning
  commit: a9e50559bb11604808c34bd3f78734e8d2ca942c
  paths: ["spoolman/api/**"]
  source: model
  expect:
    - DELETE /api/v1/field/{e}/{k}
    - DELETE /api/v1/filament/{i}
    - DELETE /api/v1/spool/{i}
    - DELETE /api/v1/vendor/{i}
    - GET /api/v1/article-number
    - GET /api/v1/export/filaments
    - GET /api/v1/export/spools
    - GET /api/v1/export/vendors
    - GET /api/v1/external/filament
    - GET /api/v1/external/filament/search
    - GET /api/v1/external/material
    - GET /api/v1/field/{e}
    - GET /api/v1/field/{e}/{k}/values
    - GET /api/v1/filament
    - GET /api/v1/filament/{i}
    - GET /api/v1/health
    - GET /api/v1/info
    - GET /api/v1/location
    - GET /api/v1/lot-number
    - GET /api/v1/material
    - GET /api/v1/search
    - GET /api/v1/setting/
    - GET /api/v1/setting/{k}
    - GET /api/v1/spool
    - GET /api/v1/spool/group
    - GET /api/v1/spool/{i}
    - GET /api/v1/vendor
    - GET /api/v1/vendor/{i}
    - PATCH /api/v1/filament/{i}
    - PATCH /api/v1/location/{l}
    - PATCH /api/v1/spool/field/{f}
    - PATCH /api/v1/spool/{i}
    - PATCH /api/v1/vendor/{i}
    - POST /api/v1/backup
    - POST /api/v1/field/{e}/{k}
    - POST /api/v1/filament
    - POST /api/v1/setting/{k}
    - POST /api/v1/spool
    - POST /api/v1/vendor
    - PUT /api/v1/spool/{i}/measure
    - PUT /api/v1/spool/{i}/use
    - WEBSOCKET /api/v1/
    - WEBSOCKET /api/v1/filament
    - WEBSOCKET /api/v1/filament/{i}
    - WEBSOCKET /api/v1/setting
    - WEBSOCKET /api/v1/setting/{k}
    - WEBSOCKET /api/v1/spool
    - WEBSOCKET /api/v1/spool/{i}
    - WEBSOCKET /api/v1/vendor
    - WEBSOCKET /api/v1/vendor/{i}
- measure: routes
  group: fastapi
  repository: jod35/fastapi-beyond-CRUD
  half: fresh
  commit: ac24edea9e8d8b0e41428281d4f138c70c5d539c
  paths: ["src/**"]
  source: model
  expect:
    - DELETE /api/v1/books/{b}
    - DELETE /api/v1/reviews/{r}
    - DELETE /api/v1/tags/{t}
    - GET /api/v1/auth/logout
    - GET /api/v1/auth/me
    - GET /api/v1/auth/refresh_token
    - GET /api/v1/auth/verify/{t}
    - GET /api/v1/books/
    - GET /api/v1/books/user/{u}
    - GET /api/v1/books/{b}
    - GET /api/v1/reviews/
    - GET /api/v1/reviews/{r}
    - GET /api/v1/tags/
    - PATCH /api/v1/books/{b}
    - POST /api/v1/auth/login
    - POST /api/v1/auth/password-reset-confirm/{t}
    - POST /api/v1/auth/password-reset-request
    - POST /api/v1/auth/send_mail
    - POST /api/v1/auth/signup
    - POST /api/v1/books/
    - POST /api/v1/reviews/book/{b}
    - POST /api/v1/tags/
    - POST /api/v1/tags/book/{b}/tags
    - PUT /api/v1/tags/{t}
