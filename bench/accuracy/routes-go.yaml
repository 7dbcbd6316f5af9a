# HEAD and OPTIONS are listed only where the source declares them. Settings have their defaults.
- measure: routes
  group: gin
  repository: eddycjy/go-gin-example
  half: fresh
  commit: 4f5174ca325b37f23edadad7c88d49586816a69c
  source: model
  expect:
    - DELETE /api/v1/articles/{id}
    - DELETE /api/v1/tags/{id}
    - GET /api/v1/articles
    - GET /api/v1/articles/{id}
    - GET /api/v1/tags
    - GET /export/{f}
    - GET /qrcode/{f}
    - GET /swagger/{any}
    - GET /upload/images/{f}
    - POST /api/v1/articles
    - POST /api/v1/articles/poster/generate
    - POST /api/v1/tags
    - POST /auth
    - POST /tags/export
    - POST /tags/import
    - POST /upload
    - PUT /api/v1/articles/{id}
    - PUT /api/v1/tags/{id}
- measure: routes
  group: chi
  repository: sikozonpc/GopherSocial
  half: fresh
  commit: 2ebdff5592676b4c02995fa9a5c4f9161c4bea02
  paths: ["cmd/api/**"]
  source: model
  expect:
    - DELETE /v1/posts/{p}/
    - GET /v1/debug/vars
    - GET /v1/health
    - GET /v1/posts/{p}/
    - GET /v1/swagger/{*}
    - GET /v1/users/feed
    - GET /v1/users/{u}/
    - PATCH /v1/posts/{p}/
    - POST /v1/authentication/token
    - POST /v1/authentication/user
    - POST /v1/posts/
    - PUT /v1/users/activate/{t}
    - PUT /v1/users/{u}/follow
    - PUT /v1/users/{u}/unfollow
- measure: routes
  group: net/http
  repository: glanceapp/glance
  half: fresh
  commit: 20672ee30bb2fa8ec6d9da8eeb8f0c055291cd9c
  source: model
  expect:
    - ANY /
    - ANY /api/widgets/{w}/{path}
    - ANY /assets/{path}
    - ANY /static/
    - GET /
    - GET /api/healthz
    - GET /api/pages/{page}/content/
    - GET /login
    - GET /logout
    - GET /manifest.json
    - GET /static/{?}/css/bundle.css
    - GET /static/{?}/{path}
    - GET /{page}
    - POST /api/authenticate
    - POST /api/set-theme/{key}
- measure: routes
  group: gin
  repository: gothinkster/golang-gin-realworld-example-app
  half: fresh
  commit: 728cb04bfefc00982600676ea1ad70ff01c6e598
  source: model
  expect:
    - DELETE /api/articles/{s}
    - DELETE /api/articles/{s}/comments/{id}
    - DELETE /api/articles/{s}/favorite
    - DELETE /api/profiles/{u}/follow
    - GET /api/articles/
    - GET /api/articles/{s}
    - GET /api/articles/{s}/comments
    - GET /api/ping/
    - GET /api/profiles/{u}
    - GET /api/tags/
    - GET /api/user/
    - POST /api/articles/
    - POST /api/articles/{s}/comments
    - POST /api/articles/{s}/favorite
    - POST /api/profiles/{u}/follow
    - POST /api/users/
    - POST /api/users/login
    - PUT /api/articles/{s}
    - PUT /api/user/
