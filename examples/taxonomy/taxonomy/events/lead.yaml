events:
  - name: Lead Added to Timeline
    description: A professional schedules work for a lead.
    owners: [growth@example.com]
    screens: [Lead Inbox]
    attributes: [lead_source, user_type]
