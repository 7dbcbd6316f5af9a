screens:
  - name: Lead Inbox
    description: A professional's leads, the newest first.
    owners: [growth@example.com]
    attributes: [user_type]
  - name: Project Overview
    description: One project's budget, people and timeline.
    owners: [projects@example.com]
    attributes: [user_type]
