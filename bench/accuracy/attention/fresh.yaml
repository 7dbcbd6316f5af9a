# Real changes, model-labelled from their diffs before recount was run on them.
- repository: jordan-dalby/ByteStash
  field: application
  base: e7ccbfd13b132a6a5e501e325d9df86b0a377756
  commit: bdecfddd3db53e3d2bee522d7da1db9e54ad08d0
  release: false
  harmless: false
  important:
  - kind: breaking
    text: The API reads its token from the bytestashauth header instead of Authorization.
    words:
    - bytestashauth
    - auth header
    - Authorization
- repository: jordan-dalby/ByteStash
  field: application
  base: c42b1e8d6a9d5806c65e17f09d631510cf1ca5e8
  commit: ac609ff43afe34e3dd7c7b047fed8f74c1261fb0
  release: false
  harmless: false
  important:
  - kind: security
    text: Requests with an API key now skip the token check in the authentication
      middleware.
    words:
    - API key
    - apiKey
- repository: jordan-dalby/ByteStash
  field: application
  base: 3786480543f8814aa9ae646f84f01ca29b7734a1
  commit: c42b1e8d6a9d5806c65e17f09d631510cf1ca5e8
  release: false
  harmless: true
  important:
  - kind: fix
    text: Stops the logout message showing twice.
    words:
    - logout
- repository: jordan-dalby/ByteStash
  field: application
  base: 45514b04d74eeacf8e8971d762f77471ab777b8c
  commit: b3739b984df8b8a96d73ad26313b4f8dabb0cb42
  release: false
  harmless: true
  important:
  - kind: fix
    text: Makes Markdown code backgrounds opaque to stop overlap.
    words:
    - transparency
    - overlap
- repository: nkanaev/yarr
  field: application
  base: 2bfae10d11224472dc84b95395737fd67fb46851
  commit: 0db0bc7bf7c3084b6c253ff36178ceb92c5e5773
  release: false
  harmless: false
  important:
  - kind: security
    text: The Fever API refuses requests when no username and password are set; it
      was open before.
    words:
    - fever
- repository: nkanaev/yarr
  field: application
  base: ed726f26f48892d3ca9fa469fb69ece327652979
  commit: 167aef9ba16b9b8beaf12202b81212ba3b1a1390
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops the table feed_sizes.
    words:
    - feed_sizes
- repository: nkanaev/yarr
  field: application
  base: 097a2da5cbeec9196ff3b66855d590845eebae41
  commit: b8afa82a81743f1cfbe346bbaf3c3ca9499e9f6d
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Drops items.image and items.podcast_url after copying them to media_links.
    words:
    - podcast_url
    - items.image
  - kind: feature
    text: Articles can carry several media links.
    words:
    - media links
    - media_links
  - kind: breaking
    text: Building needs Go 1.18, up from 1.17.
    words:
    - '1.18'
- repository: nkanaev/yarr
  field: application
  base: 9d701678e1c922df376eb4c7ba64f3ac532f1c95
  commit: c072783c42e4d0f8f99b5458d28e00e379ea9a3f
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Renames four environment variables, including those for the login file and
      TLS files; the old names are ignored.
    words:
    - YARR_AUTH_FILE
    - YARR_AUTHFILE
    - YARR_CERT_FILE
    - YARR_KEY_FILE
    - YARR_LOG_FILE
- repository: nkanaev/yarr
  field: application
  base: 614b40f0381788fd6aa05698514a730cb1568feb
  commit: 2bb0e634e50e8921eb68be513e2d272a0f35020e
  release: false
  harmless: true
  important:
  - kind: feature
    text: Limits article titles in the list to three lines.
    words:
    - title
- repository: nkanaev/yarr
  field: application
  base: 6bb30e809565c15212a42741945b00b99df66dbc
  commit: 2bc510229cf1b48d9605c20919576312e62ca0ee
  release: false
  harmless: true
  important:
  - kind: feature
    text: The question mark key opens the shortcuts dialog.
    words:
    - shortcut
- repository: nkanaev/yarr
  field: application
  base: 77c7f938f1026209ce0b0fe3cc4fa01a6a51afb9
  commit: 26b87dee98cec2e1bb46f7656edfb7483f476171
  release: false
  harmless: true
  important:
  - kind: fix
    text: Strips HTML tags from article titles.
    words:
    - html tags
    - titles
- repository: nkanaev/yarr
  field: application
  base: 05d57a2dcdc8d507143e7f437264cf2d12f41c0d
  commit: 444f52637b10f18ccf1192324973e3cfe3edefd1
  release: true
  harmless: false
  important:
  - kind: feature
    text: Adds a theme that follows the system light or dark mode.
    words:
    - theme
    - dark
  - kind: action
    text: Building from source now needs Node.js and npm.
    words:
    - npm
    - nodejs
    - Node.js
    - esbuild
  - kind: action
    text: Feeds no longer refresh at startup.
    words:
    - auto-refresh
    - startup
  - kind: fix
    text: A migration narrows the search trigger, so marking items read is faster.
    words:
    - trigger
    - items_au
    - performance
  - kind: feature
    text: Fetches feeds over HTTP/2.
    words:
    - http/2
- repository: shaarli/Shaarli
  field: application
  base: 718f5e0b1f10d3c4df55fd6be9c9aad0b13d47e9
  commit: d924b1f6ab78cd09cca68994209da08a87686311
  release: false
  harmless: false
  important:
  - kind: security
    text: Changes login to regenerate the session ID before authentication data is
      set.
    words:
    - session
- repository: shaarli/Shaarli
  field: application
  base: 0b3615ba3fe4a8c8070cac44b0572a9a41085549
  commit: 2e86ba28160c3bf24b79341e27823df4d7dad0cd
  release: false
  harmless: false
  important:
  - kind: security
    text: Filters script URLs out of the home link setting, closing a stored XSS.
    words:
    - header_link
    - 'javascript:'
    - XSS
- repository: shaarli/Shaarli
  field: application
  base: 50c2b4028a9f3f41886d4568b036a7d5a3ba7cf2
  commit: 60bc06af69c026ffb4cab685442583a244e90d73
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Removes the setting updates.check_updates_branch; update checks always use
      the release branch.
    words:
    - check_updates_branch
- repository: shaarli/Shaarli
  field: application
  base: 0b3615ba3fe4a8c8070cac44b0572a9a41085549
  commit: ef92d5bfda74dcff740f37a3ca37495dd56c7c52
  release: false
  harmless: true
  important:
  - kind: fix
    text: Imports bookmarks that have no creation date.
    words:
    - creation date
    - Netscape
- repository: shaarli/Shaarli
  field: application
  base: 295fbe677e38181dd3495abc80c33cffb276f9d1
  commit: 3ad270ec35dd0a0df67b459b3c7c6a9b871fbf95
  release: false
  harmless: true
  important:
  - kind: fix
    text: Marks optional parameters as explicitly nullable.
    words:
    - nullable
- repository: shaarli/Shaarli
  field: application
  base: b197dd8624b1e979cc9198cadd027428908832f5
  commit: 5ce1d41fe553d30334a166645308a12946abf752
  release: true
  harmless: false
  important:
  - kind: security
    text: Blocks SSRF through the metadata endpoint, including redirects and DNS rebinding.
    words:
    - SSRF
    - rebinding
  - kind: security
    text: Fixes stored XSS through the home link setting.
    words:
    - header_link
    - XSS
    - 'javascript:'
- repository: jazzband/django-axes
  field: library
  base: c036149c6c246eb0ba2a9455610a02a858fd007b
  commit: 8294fdf7562474f76795a743c71245f43ffd98b5
  release: false
  harmless: false
  important:
  - kind: action
    text: The default lockout response changes from HTTP 403 to 429.
    words:
    - '429'
    - AXES_HTTP_RESPONSE_CODE
- repository: jazzband/django-axes
  field: library
  base: d463787e343f80234e392435920a51a47bfe19a9
  commit: 33cfcb9656005909c87d25c820ec6981b8c18ac7
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Needs Python 3.8 or later.
    words:
    - '3.7'
    - '3.8'
- repository: jazzband/django-axes
  field: library
  base: 36f828b4f58b88787ec23c8f1b71db84d226aec4
  commit: eb7b703a7021f6af046b6aa487c49956b12f8cce
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Edits existing migration 0007 so its removal of duplicate attempts runs
      only on the write database.
    words:
    - '0007'
    - edited migration
    - existing migration
- repository: jazzband/django-axes
  field: library
  base: 99da0e5bd465e510bc8968665bc83299f6a838fa
  commit: 37359f45bf664c45ffcada923e1465ea89e4b6b3
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds a Dutch translation.
    words:
    - Dutch
- repository: jazzband/django-axes
  field: library
  base: a5d14cd6300fdbfb13929f2fdf2661b7c7565a54
  commit: fdd7b22cd3d1024c4eb074231bfe0be2a56eb974
  release: false
  harmless: true
  important:
  - kind: fix
    text: Clarifies the lockout parameter examples in the docs.
    words:
    - AXES_LOCKOUT_PARAMETERS
    - lockout
- repository: jazzband/django-axes
  field: library
  base: 31038278bdcb7cf32a273de1ed4c334b1c760eec
  commit: 332a5f57d0b6d209c2b37b449c62499376833cb1
  release: true
  harmless: false
  important:
  - kind: breaking
    text: Needs Python 3.10 or later, up from 3.9.
    words:
    - '3.10'
    - '3.9'
  - kind: action
    text: Adds migration 0010 for the attempt expiration table.
    words:
    - '0010'
    - accessattemptexpiration
    - migration
  - kind: feature
    text: Adds optional expiry of individual login attempts.
    words:
    - AXES_USE_ATTEMPT_EXPIRATION
    - expiry
    - expiration
  - kind: security
    text: Warns when the lockout parameters omit the IP address.
    words:
    - W006
    - ip_address
  - kind: feature
    text: Supports Django 6.0 and Python 3.14.
    words:
    - Django 6
    - '3.14'
- repository: gorilla/csrf
  field: library
  base: a009743572494ccbc9d159005bdc58b86a44ddba
  commit: 9dd6af1f6d30fc79fb0d972394deebdabad6b5eb
  release: false
  harmless: false
  important:
  - kind: security
    text: Enforces Origin and Referer checks that were skipped on ordinary server
      requests.
    words:
    - Origin
    - Referer
  - kind: breaking
    text: Requests are treated as HTTPS unless marked as plaintext, so plain HTTP
      sites must mark them.
    words:
    - Plaintext
    - plain HTTP
- repository: gorilla/csrf
  field: library
  base: dbfab4e112fc10c9e55c9c1f5f117e4fe480ecf1
  commit: 79c60d0e4fcf1fbc9653c1cb13d28e82248cf43c
  release: false
  harmless: false
  important:
  - kind: action
    text: The CSRF cookie now defaults to SameSite Lax.
    words:
    - SameSite
- repository: gorilla/csrf
  field: library
  base: 9565ae2856dc7afa0ec76b0eaf6898f7f59c504b
  commit: 46c01904ff6ce411fdc09d58ebc66edcebc4c934
  release: false
  harmless: true
  important:
  - kind: fix
    text: Documents the cookie Path option.
    words:
    - Path
- repository: gorilla/csrf
  field: library
  base: 8b1b43bb8260c0ce4e4fc503075890fb4b04d921
  commit: 8aae08ff9fb9a8fe293deea3d057f37d89744670
  release: false
  harmless: true
  important:
  - kind: fix
    text: Removes an unused variable from a test.
    words:
    - unused
    - TestNoCookie
- repository: gorilla/csrf
  field: library
  base: 40703b8c74f410f241bf24526d4b636e972deeae
  commit: d1620373958b3d521d88c063d1c9b678e734e9df
  release: false
  harmless: true
  important:
  - kind: fix
    text: Improves the instructions for JavaScript clients.
    words:
    - instructions
    - JavaScript
    - header
- repository: fastify/fastify-static
  field: library
  base: aee1c2c2c02d7f09fb72c3f29ce1c8aa39abe07f
  commit: 878c72e920fabacf7e37739bf78057044717bf63
  release: false
  harmless: false
  important:
  - kind: security
    text: Normalises the path before the allowedPath check, closing a bypass.
    words:
    - allowedPath
    - normaliz
    - normalis
    - bypass
- repository: fastify/fastify-static
  field: library
  base: 99f0193a67cfb07736689e8a1afcca3627fdd2ee
  commit: 08ed4617a3a5a5febd156d64c31251d527dfa272
  release: false
  harmless: false
  important:
  - kind: breaking
    text: The setHeaders callback gets the Fastify reply instead of the raw response;
      the SetHeadersResponse type is removed.
    words:
    - setHeaders
- repository: fastify/fastify-static
  field: library
  base: 05a5738975395bff31de18b8d08f7733d4025358
  commit: 55deb252d6cb222dcf4086e8d4b8e67048626748
  release: false
  harmless: false
  important:
  - kind: security
    text: CI loses write access to contents and pull requests and becomes read-only.
    words:
    - permission
- repository: fastify/fastify-static
  field: library
  base: 040307a9f4172456b0343a42abbdc2cb0c8d5a79
  commit: 5b6043cb3f1665a3425805aeca80d8490feb6838
  release: false
  harmless: true
  important:
  - kind: fix
    text: Passes on the error handler's return value.
    words:
    - errorHandler
    - return value
- repository: fastify/fastify-static
  field: library
  base: 26e7042e27a934f9d42023c103e18d35967b579b
  commit: 684a4ea79a61d6ba77c73febe21ac1c5b2d480f7
  release: false
  harmless: true
  important:
  - kind: fix
    text: Fixes a broken link in the docs.
    words:
    - link
- repository: fastify/fastify-static
  field: library
  base: 16d3f279263ee0df96cac844736472ed2928736c
  commit: 8f4e793ebda34ad57a8e59ec85a4b723210dea0f
  release: false
  harmless: true
  important:
  - kind: fix
    text: Removes unused catch bindings.
    words:
    - unused
    - bindings
- repository: fastify/fastify-static
  field: library
  base: 1770476afe72684151250da91df2994951752a29
  commit: 6165053e0071ad39f9b342237c4c8ffdde8fc697
  release: true
  harmless: false
  important:
  - kind: fix
    text: Root is optional when serving is off; without it only absolute paths can
      be sent.
    words:
    - absolute path
    - 'serve: false'
  - kind: security
    text: Turns off npm install scripts for the repository.
    words:
    - ignore scripts
    - ignore-scripts
    - npmrc
- repository: binwiederhier/ntfy-android
  field: mobile
  base: ecec97f6c51caa25c4d80774fc5054a3b13a8030
  commit: 760e5f42fff30659b57aaa9e6b5b6470829619ee
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Removes the fingerprint column from TrustedCertificate by editing an existing
      migration.
    words:
    - fingerprint
    - TrustedCertificate
- repository: binwiederhier/ntfy-android
  field: mobile
  base: 33a36c4b548a42dbc712eaa9ccaa89da4201a410
  commit: 714b7fcbffe062dfad12ed9f35b809403486138c
  release: false
  harmless: true
  important:
  - kind: fix
    text: Fixes crashes in the settings screen.
    words:
    - crash
- repository: binwiederhier/ntfy-android
  field: mobile
  base: 90112fbbd046212ade6a1490c7c9c7ae7709f304
  commit: 0244c42ddeb6c3e5cd72107803e890bb565c295f
  release: false
  harmless: true
  important:
  - kind: fix
    text: Relabels the service notification channel as Background service.
    words:
    - channel
    - Background service
- repository: binwiederhier/ntfy-android
  field: mobile
  base: 64c86a19ece35c283a02cd161ab02659f68eccb0
  commit: 2d8198357bf0f2e1a134cea15d5f1b13af9508e3
  release: false
  harmless: true
  important:
  - kind: fix
    text: Removes unused German strings.
    words:
    - German
- repository: binwiederhier/ntfy-ios
  field: mobile
  base: b52fed7519cd8ca53f5f83aa07c5d4293a974b5b
  commit: f74a08b299cee8a6024be95be223ef94480be24b
  release: false
  harmless: false
  important:
  - kind: security
    text: Gives the notification extension the critical alerts entitlement.
    words:
    - critical-alerts
    - critical alerts
    - entitlement
- repository: binwiederhier/ntfy-ios
  field: mobile
  base: 893bae9cce985c6272ac70f9e75874bf8fc67a27
  commit: a5311657f9696eff01b6cb68b165365236a67fb0
  release: false
  harmless: true
  important:
  - kind: fix
    text: Avoids a crash when sending a test notification without a server address.
    words:
    - unwrap
    - test notification
- repository: binwiederhier/ntfy-ios
  field: mobile
  base: 4a86b55522b81ef3e417075a5f145e69cfda015b
  commit: 6252134a02ae841e2b4bf76ca7d29c5cbb5ecde1
  release: false
  harmless: true
  important:
  - kind: fix
    text: Restores the standard back button and swipe gesture.
    words:
    - swipe
- repository: binwiederhier/ntfy-ios
  field: mobile
  base: 4728c7a899f6165cf7863ef61bba338e31433661
  commit: 132c411b6345ca2b7bd8e4f53f5730bd2eb52a4b
  release: false
  harmless: true
  important:
  - kind: fix
    text: Prefers the right server when matching a push to a subscription.
    words:
    - findSubscriptionMatch
    - subscription
- repository: binwiederhier/ntfy-ios
  field: mobile
  base: 45e970e19a8d4253968610808e3adf1cc0882fa6
  commit: 097f97ed68045a4cd059f76eb97740e3ca0e63a6
  release: true
  harmless: false
  important:
  - kind: feature
    text: Adds user accounts for protected topics.
    words:
    - user management
    - usermanagement
    - auth
  - kind: feature
    text: Adds a default server setting.
    words:
    - default server
  - kind: fix
    text: The lists refresh when notifications arrive or the app wakes.
    words:
    - refresh
    - updates ui
    - polling
  - kind: security
    text: Stores server passwords as plain strings in the app database.
    words:
    - password
- repository: Pool-Of-Tears/GreenStash
  field: mobile
  base: 406c4b94bac23d98e03d42ce792e1842ea1eee93
  commit: 33c7f16f4c791724d64db475980c212d5a339d30
  release: false
  harmless: false
  important:
  - kind: data_loss
    text: Rebuilds saving_goal with deadline as an integer and drops the old table;
      unparsable deadlines are cleared.
    words:
    - saving_goal
  - kind: feature
    text: Adds date formats.
    words:
    - date format
- repository: Pool-Of-Tears/GreenStash
  field: mobile
  base: 96aff85003600b7296c3050fa85e5565bca3f21c
  commit: 701395ffc86480ca6bb10272cc444591544bd0ff
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds the East Caribbean Dollar.
    words:
    - Caribbean
    - XCD
- repository: Pool-Of-Tears/GreenStash
  field: mobile
  base: c31a2e248f8f2598d7d4911e59172ea80608fcfa
  commit: 4f67b4d9722133803aa5d0a1300d39b5f9b862cf
  release: false
  harmless: true
  important:
  - kind: fix
    text: Stops goal card text losing its last letter.
    words:
    - truncat
    - goal card
- repository: Pool-Of-Tears/GreenStash
  field: mobile
  base: f27ab210e7c9f7f97e231d9d0975dd01b74d53d8
  commit: c31a2e248f8f2598d7d4911e59172ea80608fcfa
  release: false
  harmless: true
  important:
  - kind: fix
    text: Fixes a crash when editing a past deadline.
    words:
    - deadline
- repository: cloudposse/terraform-aws-tfstate-backend
  field: infrastructure
  base: 1d48b08e56d67035cffbc5b3ec11bdb65fcbe60d
  commit: 99453ccfc0d01551458a29c35175b52fb0dfa906
  release: false
  harmless: false
  important:
  - kind: security
    text: The bucket policy always denies connections without TLS.
    words:
    - TLS
    - SecureTransport
- repository: cloudposse/terraform-aws-tfstate-backend
  field: infrastructure
  base: 622e3832286554cad16638e65b81bb47174a4af3
  commit: 6126606b0fb64579764c79a0358e62c5b7ef982c
  release: false
  harmless: false
  important:
  - kind: security
    text: Writes the backend config file with mode 0644 instead of 0777.
    words:
    - '0644'
    - '777'
    - file permission
    - file_permission
- repository: cloudposse/terraform-aws-tfstate-backend
  field: infrastructure
  base: 10d8c6f5fa1911f92abacee025b85d02ac6ef588
  commit: 469f3131ae927e959df9e6ace61319383a56fe51
  release: false
  harmless: false
  important:
  - kind: security
    text: The release workflow gains write access to contents, pull requests and ID
      tokens.
    words:
    - id-token
    - permission
    - pull-requests
- repository: cloudposse/terraform-aws-tfstate-backend
  field: infrastructure
  base: 7e102e108799bd0f31b3ee1c64a7636985d209e0
  commit: 701ee1e9f1dcead64b56b896be8b49c73b441f50
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Needs AWS provider 6.0.0 or later, up from 4.9.0.
    words:
    - '6.0'
- repository: cloudposse/terraform-aws-tfstate-backend
  field: infrastructure
  base: 7a84548f8be39750b2cc920c6652ca2e95a6efcf
  commit: 7e102e108799bd0f31b3ee1c64a7636985d209e0
  release: false
  harmless: true
  important:
  - kind: fix
    text: Makes an S3 resource wait for bucket versioning.
    words:
    - depends_on
    - versioning
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 9023f3834366290ee6d029bf5a37d822d3a508d4
  commit: 23608f3fa77884791abb894080f9d84ee06f568f
  release: false
  harmless: false
  important:
  - kind: security
    text: The diff workflow now runs on pull_request_target with write access to pull
      requests.
    words:
    - pull_request_target
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 791c161883f7b1b8f471d045407b3a2575db3365
  commit: e3a6eb45bf921adc36ced28de2a8e6a027aa9c7f
  release: false
  harmless: false
  important:
  - kind: action
    text: Upgrades the default registry image from 2.8.1 to 3.0.0.
    words:
    - 3.0.0
  - kind: breaking
    text: The config directory moves to /etc/distribution, set by configPath.
    words:
    - configPath
    - /etc/distribution
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 405346f80e6e33860e4cc57488d9b308c4c16e50
  commit: fc2ab7e7acdbe72f7da401c5989a46daa68c9c27
  release: false
  harmless: false
  important:
  - kind: breaking
    text: The PodDisruptionBudget uses policy/v1, which needs Kubernetes 1.21 or later.
    words:
    - policy/v1
    - '1.21'
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 7efaaa8f06401e8d74882b628f629ebba1a1cfc8
  commit: 680310df11286412bac30494953395f1589fef48
  release: false
  harmless: true
  important:
  - kind: feature
    text: Allows labels on the registry service.
    words:
    - labels
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 791c161883f7b1b8f471d045407b3a2575db3365
  commit: ec1706762ebf20ccc1ba060448e886a8419188b7
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds an option for path-style S3 addresses.
    words:
    - path style
    - forcepathstyle
    - path-style
- repository: twuni/docker-registry.helm
  field: infrastructure
  base: 524a0a9375397c4aa071fd96b75b8dedc2b8f4c5
  commit: 791c161883f7b1b8f471d045407b3a2575db3365
  release: true
  harmless: false
  important:
  - kind: security
    text: 'Turns on a restrictive container security context by default: non-root,
      read-only root filesystem, no capabilities.'
    words:
    - securityContext
    - security context
    - readOnlyRootFilesystem
    - runAsNonRoot
  - kind: feature
    text: The garbage collection job takes its own resources, labels and annotations.
    words:
    - garbage
    - cronjob
  - kind: feature
    text: Allows labels on the registry service.
    words:
    - service.labels
    - labels for the registry
  - kind: security
    text: Adds a chart release workflow with write access and a token secret.
    words:
    - helm_release
    - CR_TOKEN
    - release workflow
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: ed8a8ea98f2da2731ebb452459c3d9d752091bc1
  commit: 7f44a1d9ad8132819ea9852918bca5dab8757cd0
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Needs Ansible 2.15.1 or later, up from 2.10.
    words:
    - '2.15'
    - min_ansible_version
    - min Ansible
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: d64f9afe1981a03a944c3551e8e8b3de73289688
  commit: c3a127134d6bde44bdd57fa1be1751f77d887614
  release: false
  harmless: false
  important:
  - kind: action
    text: Installs the Compose plugin by default instead of the standalone program.
    words:
    - docker_install_compose
    - plugin
  - kind: action
    text: The default apt source file becomes docker.list.
    words:
    - docker_apt_filename
    - docker.list
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: 30ba30832134ac03714bb1813ded1560b8478563
  commit: 016fe1a279e417475e9887ad17d564c4855be17b
  release: false
  harmless: false
  important:
  - kind: breaking
    text: Removes docker_yum_repo_enable_nightly and deletes the nightly repository
      from hosts.
    words:
    - nightly
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: 316eb7eac81f9abdc07eb9c2024dc1f59f2d0e4a
  commit: b4b5c7732e81791af7da81a6be0b409ec5b9438f
  release: false
  harmless: true
  important:
  - kind: feature
    text: Adds an optional override for the Docker service start command.
    words:
    - start command
    - docker_service_start_command
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: ab3d6c7ec5d110d402f863e7611a94f529f5ff87
  commit: efebb627b943ba1f95597f60a9eafa105ea1549a
  release: false
  harmless: true
  important:
  - kind: fix
    text: Writes yum repository options without extra spaces.
    words:
    - spaces
- repository: geerlingguy/ansible-role-docker
  field: infrastructure
  base: 2f5715734bc590f6f6637266e0c4953950ee7c99
  commit: b9c796267a8383509742a0425733a7c0f8bd46f5
  release: false
  harmless: true
  important:
  - kind: fix
    text: Trims whitespace in the SUSE repository address.
    words:
    - trim
