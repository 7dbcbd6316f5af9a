# Model-labelled, after the reports were first read. Rules were mended for these cases.
- repository: encode/httpx
  field: library
  base: "336204f0121a9aefdebac5cacd81f912bafe8057"
  commit: "4fb9528c2f5ac000441c3634d297e77da23067cd"
  important:
    - {kind: breaking, text: "Python 3.8 is no longer supported", words: ["3.8"]}
- repository: encode/httpx
  field: library
  base: "8ecb86f0d74ffc52d4663214fae9526bee89358d"
  commit: "89599a9541af14bcf906fc4ed58ccbdf403802ba"
  important:
    - {kind: fix, text: "Client certificates work with verify=False", words: ["verify=False"]}
- repository: encode/httpx
  field: library
  base: "b47d94c90445921dc74f42c8390a474892c3f097"
  commit: "7b19cd5f4b749064c6452892a5e58a3758da1d1b"
  harmless: true
- repository: encode/httpx
  field: library
  base: "15e9759e656654b44307fbee685e032c7bb4aede"
  commit: "b55d4635701d9dc22928ee647880c76b078ba3f2"
  harmless: true
- repository: encode/httpx
  field: library
  base: "6c7af967734bafd011164f2a1653abc87905a62b"
  commit: "336204f0121a9aefdebac5cacd81f912bafe8057"
  harmless: true
- repository: encode/httpx
  field: library
  base: "609df7ecc0f7cb10a1c998aa9c269bba77337c5f"
  commit: "80960fa31918d7663c3f4c3ad61661cf0e80628f"
  release: true
  important:
    - {kind: breaking, text: "The proxies argument is removed", words: ["proxies"]}
    - {kind: breaking, text: "The app argument is removed", words: ["app argument"]}
    - {kind: feature, text: "socks5h proxies are supported", words: ["socks5h"]}
- repository: lobsters/lobsters
  field: application
  base: "d5d54ec92b32331f8d458d3b03c4949ff9aa4c5c"
  commit: "6e747afb9c2cff9e0fb3b403552d5dfa020704d6"
  important:
    - {kind: security, text: "Fetched pages can no longer be decompression bombs", words: ["zipbomb"]}
- repository: lobsters/lobsters
  field: application
  base: "a4fb48fc35928b85ce998081f75c468a7a6353a9"
  commit: "c4f205be18f37b3c977cb8c59ba39a0da1ccead6"
  important:
    - {kind: breaking, text: "A moderators' route for deleting comments is removed", words: ["/mod/comments"]}
- repository: lobsters/lobsters
  field: application
  base: "c8590bdbca44242e73570aa65b469b6bf2c322e2"
  commit: "3e729cbe099fcf3f32bebb0acaccf32e5c5a553b"
  important:
    - {kind: action, text: "A migration cleans stored text", words: ["migration to run"]}
- repository: lobsters/lobsters
  field: application
  base: "5866c556629aebb7ad08f124a11da8dd59559597"
  commit: "a960ceb4ec6571c6cba398c7579f0e467ee7ba75"
  harmless: true
- repository: lobsters/lobsters
  field: application
  base: "cdf9397f8067fc2104df9cd33cbaf68d940fffac"
  commit: "87ffb4101d61c2e05cb576b945fe007cefce3efa"
  harmless: true
- repository: lobsters/lobsters
  field: application
  base: "7d7461a0f3ddfc6fd1b260df3b932f36da54b49e"
  commit: "b95b177546a61d63fb542f1b5323da18c5fe09f0"
  harmless: true
- repository: healthchecks/healthchecks
  field: application
  base: "26d8af52d7aaf8147e7936717ce25ce09396cef7"
  commit: "69b1476565856b98d4c84bc48337dce016b21c9a"
  important:
    - {kind: security, text: "Passwords are hashed with Argon2", words: ["argon2"]}
- repository: healthchecks/healthchecks
  field: application
  base: "286e2f6dcaab883f50715041737e7d43d21960e6"
  commit: "63855fc8ee7d6a84100f007601bb20d080887cff"
  important:
    - {kind: action, text: "The default SMS limit falls to 0", words: ["sms_limit", "SMS limit"]}
- repository: healthchecks/healthchecks
  field: application
  base: "e9884d8d374df4472bfe76d24953109beba836b0"
  commit: "e85a5eca5be3f9d564beef239785195844776ab9"
  important:
    - {kind: security, text: "Names are quoted in shell commands", words: ["shlex.quote"]}
- repository: healthchecks/healthchecks
  field: application
  base: "4f270468275f07d36862a51ef46a9dea381f880a"
  commit: "6ab5df351633d5c360d7ad3242e10be9a91477c2"
  important:
    - {kind: data_loss, text: "A column is dropped", words: ["drops the column"]}
- repository: healthchecks/healthchecks
  field: application
  base: "2d9c23fff64d5b5ea7055a906bbcb43b561d9703"
  commit: "9d889b3f27b127f98d58b26bc16cce3b92a8373c"
  important:
    - {kind: action, text: "Local settings that override EMAIL_HOST and the like must move to MAILERS", words: ["EMAIL_HOST"]}
- repository: healthchecks/healthchecks
  field: application
  base: "8ac6d8acb59f08f9cb32aaa081cc85351e8550a7"
  commit: "e7af6dd9b2ffe504c651a511b58c473a9c122072"
  harmless: true
- repository: healthchecks/healthchecks
  field: application
  base: "f13692d5ca054d3de4b619dfce0795d0d3b8f23b"
  commit: "6fc151a2e9784f1d407ae042cfc2de6e1ab5e701"
  harmless: true
- repository: healthchecks/healthchecks
  field: application
  base: "14b6106fe695a8b858e3d2da8774188ac7ea9539"
  commit: "b039b043a018eb7e769aaa18bba92b19f0210b7b"
  release: true
  important:
    - {kind: security, text: "Names are quoted in shell commands", words: ["shell integration"]}
    - {kind: feature, text: "Email pings are attached to alerts", words: [".eml"]}
- repository: BookStackApp/BookStack
  field: application
  base: "c68d154f0f6bf647c27305597ac48b23f126c08a"
  commit: "9aa3442a170d486c7ff5d8671ac1b11d3c886af1"
  important:
    - {kind: security, text: "A book's contents respect permissions in the API", words: ["permission enforcement"]}
- repository: BookStackApp/BookStack
  field: application
  base: "72c5141decb1d83910a81fd0c4bf77f4a463ce5c"
  commit: "69af9e0dbdefd8c6c951e8afbe2bba141d454beb"
  important:
    - {kind: security, text: "Sign-up and password routes are rate limited", words: ["throttl"]}
- repository: BookStackApp/BookStack
  field: application
  base: "c13fd2a9e69fe40fc67725f5286e6b5596720ab0"
  commit: "4896c4047fccc9e2bdeb061590e25491e5eaf415"
  important:
    - {kind: action, text: "A migration adds a column", words: ["default_template_id"]}
    - {kind: feature, text: "Books can have a default page template", words: ["default book templates"]}
- repository: BookStackApp/BookStack
  field: application
  base: "a58102d6efe9c0c990e052cbd7acb6f2859c2013"
  commit: "b9b500323947f30ce8e7b2e19287ddefc27c4edb"
  harmless: true
- repository: BookStackApp/BookStack
  field: application
  base: "47ac0d5c3eadcb1d2260dac1d736b0517b6498a0"
  commit: "e145f21512fefc80dc779a705e6b23c42e33090e"
  harmless: true
- repository: louislam/uptime-kuma
  field: application
  base: "3aea1dfaaf2598cfa2fe5658c5d918aea2548917"
  commit: "303a609c05d0b174a5045c90f53c2b557d4febae"
  important:
    - {kind: security, text: "A badge no longer shows the data of private monitors", words: ["security advisory"]}
- repository: louislam/uptime-kuma
  field: application
  base: "a4030ba7963552367b16043a907914d438fa487e"
  commit: "07b38184bb7a0be574d3d7f33b9375c7c485d9b8"
  important:
    - {kind: action, text: "SQLite uses one connection by default", words: ["single SQLite connection"]}
- repository: louislam/uptime-kuma
  field: application
  base: "082f101cf4926315176013a3ef9c87ed9b07b03a"
  commit: "d3463870af879906f26466bad171fcbeba56c9e8"
  harmless: true
- repository: louislam/uptime-kuma
  field: application
  base: "7598afbef8403ca5b02bfbe66efa4c219d82c051"
  commit: "a808c63fe93b7ce1f835f3c51ae25e3bf567e930"
  harmless: true
- repository: louislam/uptime-kuma
  field: application
  base: "d14d4de706ed74e04d57a39688fff3390c358310"
  commit: "09dd7f3ff605fff0bb2b3259ca93fbc1d105cef3"
  harmless: true
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "307dcf3f1404e6b27a4abc23d0b329bb6608f00e"
  commit: "c07c26c18598182785ec36df2b30d05fa7a016b4"
  important:
    - {kind: security, text: "A node role gains a policy", words: ["PublicReadOnly"]}
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "96dbaa033bdc9e0a23421eb77c87b4533c44a225"
  commit: "de8c550d5d10017eba4b2c0b492360511fe0c34b"
  important:
    - {kind: security, text: "A port is opened to the cluster API", words: ["10251"]}
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "8c7acee7484d42a548a2c2438e9de36bdab29454"
  commit: "391b11e0411212c362147e8da37bd2436f250e6d"
  important:
    - {kind: breaking, text: "The AWS provider must be 6.28 or later", words: ["6.28"]}
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "42693d40bceb3ad80d49b0574cc3046455c2def6"
  commit: "307dcf3f1404e6b27a4abc23d0b329bb6608f00e"
  harmless: true
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "d416579c20868b075c1799cb1bf6d5b62ee7bb4b"
  commit: "617dba6267162edcd0bf007e1c5fd23e4b43584f"
  harmless: true
- repository: terraform-aws-modules/terraform-aws-eks
  field: infrastructure
  base: "8a0efdbbc84180a26e0bacfd2b6fcfceac53b3b6"
  commit: "b7eabbd3848f09e62add631e0c7683b7db0db8b9"
  release: true
  important:
    - {kind: breaking, text: "The aws-auth module is removed", words: ["aws-auth"]}
    - {kind: breaking, text: "Variables lose their cluster_ prefix", words: ["cluster_name"]}
- repository: argoproj/argo-helm
  field: infrastructure
  base: "acc3ab5047e8f6640d8dff8b2cebe27a06e0fa67"
  commit: "0f245abdcdec84b576fc14a25bb793a9282e2262"
  important:
    - {kind: security, text: "Network policies are on by default", words: ["networkPolicy.create"]}
- repository: argoproj/argo-helm
  field: infrastructure
  base: "878b9fccbb0f8fc68be22a59985b468594719de6"
  commit: "0a8c0a87069d7e02e43105160090572c3382238c"
  important:
    - {kind: security, text: "A role gains rights", words: ["Kubernetes role"]}
- repository: argoproj/argo-helm
  field: infrastructure
  base: "8796aeaa82428f96c3a20293f75a1a805f99d32b"
  commit: "28e608bca2f93e987bca306c532235fac95c0c25"
  harmless: true
- repository: argoproj/argo-helm
  field: infrastructure
  base: "f3aa47cc5f11274be3f85243a95a305da3486d77"
  commit: "cd9afb263a9aadec7f881ef943900b78415a8be2"
  harmless: true
- repository: geerlingguy/ansible-role-mysql
  field: infrastructure
  base: "9a86bf4978cf0df049a10e7e3f7c3d4a60de3f40"
  commit: "210caa2c14d6a37916c9cb816aa3cee0da1691b2"
  important:
    - {kind: breaking, text: "Ansible 2.12 is required", words: ["2.12"]}
- repository: geerlingguy/ansible-role-mysql
  field: infrastructure
  base: "259cc2d927a2ecc2a7df539dd7907fa593182637"
  commit: "c7759eb122076e5b26801b37a0255fc82b8d9771"
  important:
    - {kind: security, text: "The replication user gains a grant", words: ["REPLICATION CLIENT"]}
- repository: geerlingguy/ansible-role-mysql
  field: infrastructure
  base: "e1e746a1a056c03020b6971490bf71fd89b92df1"
  commit: "4a1f2cf1a0945d161b32c6ce970c612b8179f487"
  harmless: true
- repository: AntennaPod/AntennaPod
  field: mobile
  base: "c28463c735214e31eee5e310c0ff02edf4a7bc65"
  commit: "15621885460180233bca2f6e7c591b6997a320e6"
  important:
    - {kind: breaking, text: "Android 5 is no longer supported", words: ["Android 5"]}
- repository: AntennaPod/AntennaPod
  field: mobile
  base: "5fe70196eb6c2eccc07290b5cf899d16c4c02ab6"
  commit: "61b227e546cf718b022a0b4db035c990c4461653"
  important:
    - {kind: breaking, text: "A playback setting is removed", words: ["pause on focus loss"]}
- repository: AntennaPod/AntennaPod
  field: mobile
  base: "6d19562b118cf0301f25691a4caf9e200bfe6206"
  commit: "3a7f18a7fadede1b7b560ee1da683a6dba0563ab"
  harmless: true
- repository: AntennaPod/AntennaPod
  field: mobile
  base: "cf30423ee93b3c6bbe4a5deb98cb56177e646a8d"
  commit: "ea6de1634197e2246ecb94613799e34a0c3f6565"
  harmless: true
- repository: AntennaPod/AntennaPod
  field: mobile
  base: "ab8841b6add03248e98fca72aa1c9fc59f0fb973"
  commit: "26e5f549c3e0d6ec29a23665f671bccc220d5076"
  release: true
  important:
    - {kind: action, text: "Bottom navigation is on by default", words: ["bottom navigation"]}
    - {kind: feature, text: "Sleep timers can count episodes", words: ["episode count sleep"]}
- repository: localsend/localsend
  field: mobile
  base: "8c9f2897b5fd0520a546f13e3091043079119517"
  commit: "5e13745774ea1d59c64232f00a58734a0ca51d2b"
  important:
    - {kind: security, text: "The app asks for access to the local network", words: ["ACCESS_LOCAL_NETWORK"]}
- repository: localsend/localsend
  field: mobile
  base: "14db482bba7938a999c4588207e79ccffa4c5499"
  commit: "8f3cec85aa29b2b13fed9b2f8e499e1ac9b0504c"
  important:
    - {kind: security, text: "File names are escaped on the web page", words: ["escapeHtml"]}
- repository: localsend/localsend
  field: mobile
  base: "deab201064eb628a83fae8a6abbfb3ea9c5d12ef"
  commit: "c1b9fa9c33b56e76038be5a44a92a804416db78f"
  harmless: true
- repository: Dimillian/IceCubesApp
  field: mobile
  base: "8701f3b86ff4d7d6fdd6ef89ba9bc4f5c37eaf43"
  commit: "9d881367ceaefbc3ea6243d5fe315a53776a89e8"
  harmless: true
- repository: Dimillian/IceCubesApp
  field: mobile
  base: "8210de9b4b20f41af621390a1ff2a88bc4696b44"
  commit: "a5812d13b00a1b6570d6b58f6c78bf3ac6e37440"
  harmless: true
- repository: Dimillian/IceCubesApp
  field: mobile
  base: "f0100135f349b0647611f27a45e95852ed20b2d8"
  commit: "b7886e2d038c2bb04f19f7cf697e0a259c92a0c3"
  harmless: true
- repository: gin-gonic/gin
  field: library
  base: "9f5ecd4be440f2789db917aa93c1b8afa2276917"
  commit: "2d4bbec941551479b1fdf1e54ece03e6e82a7e72"
  important:
    - {kind: security, text: "File names are escaped in a header", words: ["escaping of filename"]}
- repository: gin-gonic/gin
  field: library
  base: "1b414bd54e467cb7278de8877401af07f185edb0"
  commit: "ba093d19477b896ac89a7fc3246af23d290b8e26"
  important:
    - {kind: action, text: "The MongoDB driver moves to version 2", words: ["mongo-driver/v2"]}
- repository: gin-gonic/gin
  field: library
  base: "8e07d37c63e5536eb25f4af4c91eabeee4011fba"
  commit: "488f8c3ffa579a8d19beb2bae95ff8ef36b3d53f"
  harmless: true
- repository: rack/rack
  field: library
  base: "c9145c9adcd098a6da2c243b1ba293a44cc4af4a"
  commit: "ad27aed513f3b30be184e871959a8b7cba0ee1d7"
  important:
    - {kind: breaking, text: "Ruby 2.7.3 is required", words: ["2.7.3"]}
- repository: rack/rack
  field: library
  base: "6d434bbccdc2ffc3086dbce3930c3816945a35ec"
  commit: "263c86766dd900e5f89c954715a15e21e695e00e"
  important:
    - {kind: security, text: "Uploads of unknown length are bounded", words: ["CVE-2026-34829"]}
- repository: rack/rack
  field: library
  base: "2920b8380eaaeba4dc60f015765b05e6afc0cca1"
  commit: "e20172c6e199337874a4ecb3568e2b05d613ceb1"
  harmless: true
